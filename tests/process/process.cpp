#include "process/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace talus::test {
namespace {

constexpr int patienceMilliseconds = 180'000;

void require(bool condition, const char* complaint) {
    if (!condition) {
        throw std::runtime_error(complaint);
    }
}

/// The end to read and the end to write. Other programs that we start inherit neither.
std::array<int, 2> makePipe() {
    std::array<int, 2> ends{};
    require(pipe(ends.data()) == 0, "cannot make a pipe");
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    return ends;
}

/// False at the file's end.
bool appendFrom(int file, std::string& text) {
    std::array<char, 4096> chunk{};
    const ssize_t count = read(file, chunk.data(), chunk.size());
    require(count >= 0, "cannot read from the program");
    text.append(chunk.data(), static_cast<std::size_t>(count));
    return count > 0;
}

} // namespace

Process::Process(const std::filesystem::path& folder, const std::string& program,
                 const std::string& arguments, const std::vector<std::string>& environment) {
    std::vector<std::string> words{"env"};
    words.insert(words.end(), environment.begin(), environment.end());
    words.push_back(program);
    std::istringstream stream(arguments);
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t index = 0; index < words.size(); ++index) {
        argv[index] = words[index].data();
    }

    // A program may well end before it has read its input.
    std::signal(SIGPIPE, SIG_IGN);
    const auto [programInput, input] = makePipe();
    const auto [output, programOutput] = makePipe();
    require(errors_ != nullptr, "cannot make a temporary file");
    id_ = fork();
    require(id_ >= 0, "cannot start a program");
    if (id_ == 0) {
        dup2(programInput, STDIN_FILENO);
        dup2(programOutput, STDOUT_FILENO);
        dup2(fileno(errors_), STDERR_FILENO);
        if (chdir(folder.c_str()) == 0) {
            execvp(argv[0], argv.data());
        }
        _exit(127);
    }
    close(programInput);
    close(programOutput);
    input_ = input;
    output_ = output;
}

Process::~Process() {
    if (id_ > 0) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
    if (input_ >= 0) {
        close(input_);
    }
    close(output_);
    std::fclose(errors_);
}

void Process::write(std::string_view text) const {
    const ssize_t written = ::write(input_, text.data(), text.size());
    require(written >= 0 || errno == EPIPE, "cannot write to the program");
}

std::string Process::readLine() {
    while (unread_.find('\n') == std::string::npos) {
        require(readMore(), "the program ended before it wrote a line");
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

Outcome Process::finish() {
    close(std::exchange(input_, -1));
    while (readMore()) {
    }
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);

    Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), unread_};
    lseek(fileno(errors_), 0, SEEK_SET);
    while (appendFrom(fileno(errors_), outcome.errors)) {
    }
    return outcome;
}

bool Process::readMore() {
    pollfd readable{.fd = output_, .events = POLLIN};
    require(poll(&readable, 1, patienceMilliseconds) == 1, "the program does not answer");
    return appendFrom(output_, unread_);
}

} // namespace talus::test
