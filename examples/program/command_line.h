#pragma once

#include "common/failure.h"

#include <functional>
#include <memory>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace talus::examples {

/// The command line is wrong, whatever the files hold.
class UsageError : public Failure {
public:
    using Failure::Failure;
};

/// The arguments of a program or of one of its commands. It keeps CLI11, which is slow to compile,
/// in one file. What is passed by reference is written to by CommandLine::run.
class Command {
public:
    /// Takes an option's text. It throws a UsageError that says what it expected.
    using Reader = std::function<void(const std::string& text)>;
    enum class Need { Optional, Required, Repeatable };

    /// The program then requires one of its commands.
    Command addCommand(const std::string& name, const std::string& help);

    /// `names` is "--name", "-n,--name", or with no dashes a positional argument. `form` shows
    /// what the value looks like.
    void addOption(const std::string& names, const std::string& form, const std::string& help,
                   const Reader& read, Need need = Need::Optional);
    void addFlag(const std::string& name, const std::string& help,
                 const std::function<void()>& set);

    /// What to do once all arguments have been read, if this command is chosen.
    void setAction(const std::function<void()>& action);

protected:
    explicit Command(std::shared_ptr<CLI::App> app) : app_(std::move(app)) {}
    CLI::App& app() const { return *app_; }

private:
    std::shared_ptr<CLI::App> app_;
};

class CommandLine : public Command {
public:
    CommandLine(const std::string& program, const std::string& help);

    /// Reads the arguments, runs the action, prints any error, and returns the exit status:
    /// 0 done, 1 bad input or failure, 2 wrong usage.
    int run(int argc, const char* const* argv);
};

} // namespace talus::examples
