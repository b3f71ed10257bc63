// What the programs print depends on whether a terminal shows it, and never on the locale.

#include "cli/cli_test.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>

namespace talus::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;

/// A pseudo-terminal. It holds a few thousand characters until they are read.
class Terminal {
public:
    Terminal() {
        if (screen_ < 0 || grantpt(screen_) != 0 || unlockpt(screen_) != 0) {
            throw std::runtime_error("cannot make a terminal");
        }
    }
    ~Terminal() { close(screen_); }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    std::string path() const { return ptsname(screen_); }

    /// All that a program wrote, once that has ended.
    std::string shown() const {
        std::string text;
        std::array<char, 1024> chunk{};
        for (ssize_t count = 0; (count = read(screen_, chunk.data(), chunk.size())) > 0;) {
            text.append(chunk.data(), static_cast<std::size_t>(count));
        }
        return text;
    }

private:
    int screen_ = posix_openpt(O_RDWR | O_NOCTTY);
};

TEST_F(Cli, LongWorkShowsProgressOnlyOnATerminalAndErasesIt) {
    writeHeights("wide.r32", 400, ramp);
    const std::string arguments = "convert wide.r32 wide.png --spacing 1";
    const Outcome plain = talus(arguments);
    EXPECT_TRUE(succeeds(plain));
    EXPECT_EQ(plain.errors.find_first_of("%\r\x1b"), std::string::npos) << plain.errors;

    const Terminal terminal;
    writeFile("on_terminal.sh", R"(exec "$TALUS" "$@" 2>"$TERMINAL")");
    const Outcome watched = Process(folder(), "sh", "on_terminal.sh " + arguments,
                                    {"TALUS=" TALUS_PROGRAM, "TERMINAL=" + terminal.path()})
                                .finish();
    EXPECT_TRUE(succeeds(watched));
    EXPECT_EQ(watched.output, plain.output);
    const std::string shown = terminal.shown();
    EXPECT_THAT(shown, ContainsRegex("Writing heights [1-9][0-9]%"));
    EXPECT_THAT(shown, EndsWith("\r\x1b[K"));
}

TEST_F(Cli, NumbersHaveDecimalPointsInALocaleOfCommas) {
    writeFile("commas.txt",
              "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    Process(folder(), "localedef", "--force --inputfile commas.txt ./commas").finish();
    const std::vector<std::string> commas{"LOCPATH=" + folder().string(), "LC_ALL=commas"};
    if (Process(folder(), "locale", "decimal_point", commas).finish().output != ",\n") {
        GTEST_SKIP() << "localedef cannot make a locale here";
    }

    writeHeights("high.r32", 3, [](double x, double) { return 1234.5 + x; });
    EXPECT_THAT(talus("info high.r32 --json --spacing 0.5", "", commas).output,
                HasSubstr(R"("spacing": [0.5, 0.5], "min": 1233.5, "max": 1235.5, )"));
    EXPECT_THAT(talus("query high.r32", "0.25 0", commas).output,
                ::testing::StartsWith("1234.75 -0.7071"));
    EXPECT_EQ(talus("convert high.r32 high.r16", "", commas).output, "1233.5 1235.5\n");
}

} // namespace
} // namespace talus::test
