#include "program/command_line.h"

#include "common/console.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace talus::examples {
namespace {

constexpr int failed = 1;
constexpr int wrongUsage = 2;

/// CLI11 answers a mistyped command with "a subcommand is required".
std::string explain(const CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining(true);
    return unknown.empty() ? error.what() : "unknown argument \"" + unknown.front() + "\"";
}

} // namespace

Command Command::addCommand(const std::string& name, const std::string& help) {
    app_->require_subcommand(1);
    return Command({app_, app_->add_subcommand(name, help)});
}

void Command::addOption(const std::string& names, const std::string& form, const std::string& help,
                        const Reader& read, Need need) {
    const auto readOrExplain = [names, read](const std::string& text) {
        try {
            read(text);
        } catch (const UsageError& error) {
            throw UsageError(names + " \"" + text + "\": " + error.what());
        }
    };
    app_->add_option_function<std::string>(names, readOrExplain, help)
        ->type_name(form)
        ->trigger_on_parse(need == Need::Repeatable)
        ->required(need == Need::Required);
}

void Command::addFlag(const std::string& name, const std::string& help,
                      const std::function<void()>& set) {
    app_->add_flag_callback(name, set, help);
}

void Command::setAction(const std::function<void()>& action) {
    app_->final_callback(action);
}

CommandLine::CommandLine(const std::string& program, const std::string& help)
    : Command(std::make_shared<CLI::App>(help, program)) {
    app().set_version_flag("--version", program + " " TALUS_VERSION);
    app().get_formatter()->column_width(36);
}

int CommandLine::run(int argc, const char* const* argv) {
    const auto fail = [&](int status, const std::string& message) {
        printMessage(app().get_name(), status == wrongUsage ? message + " (see --help)" : message);
        return status;
    };
    try {
        app().parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app().exit(request);
    } catch (const CLI::ParseError& error) {
        return fail(wrongUsage, explain(app(), error));
    } catch (const UsageError& error) {
        return fail(wrongUsage, error.what());
    } catch (const std::bad_alloc&) {
        return fail(failed, "out of memory");
    } catch (const std::exception& error) {
        return fail(failed, error.what());
    }
    return std::cout.flush() ? 0 : fail(failed, "cannot write to standard output");
}

} // namespace talus::examples
