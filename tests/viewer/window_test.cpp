#include "process/program_test.h"
#include "support/pictures.h"

#include <array>
#include <chrono>
#include <cmath>
#include <iterator>
#include <optional>
#include <sstream>
#include <thread>

namespace talus::test {
namespace {

using namespace std::chrono_literals;

using Color = std::array<int, 3>;

/// Flat ground as `--show normal` draws it, and the background there.
constexpr Color groundNormal{128, 255, 128};
constexpr Color black{0, 0, 0};

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(50ms);
    }
    return true;
}

/// Gives the viewer an X server of its own, and flat red ground that is 256 m wide.
class Viewer : public ProgramTest {
protected:
    void SetUp() override {
        requireGpu();
        if (Process(folder(), "Xvfb", "-help").finish().status == 127 ||
            Process(folder(), "xdotool", "help").finish().status == 127) {
            skipForLackOfGpu("Xvfb or xdotool is not installed");
        }
        if (IsSkipped() || HasFailure()) {
            return;
        }
        writeHeights("flat.r32", 257, [](double, double) { return 0; });
        writeFile("flat.toml",
                  "[[terrain]]\nheightmap = 'flat.r32'\n[terrain.lod]\nresolution = 8\n"
                  "[[terrain.layer]]\ntint = [1, 0, 0]");
        server_.emplace(folder(), "Xvfb",
                        "-displayfd 1 -screen 0 800x600x24 -fbdir . -nolisten tcp -noreset");
        environment = {"DISPLAY=:" + server_->readLine(), "WAYLAND_DISPLAY=none",
                       "XDG_SESSION_TYPE=x11"};
    }

    /// With no window manager, the window lies at the screen's top-left corner.
    void open(const std::string& flags, const std::string& input = "flat.toml",
              const std::string& title = "flat") {
        viewer_.emplace(folder(), TALUS_VIEWER, input + " --validate --size 480x300 " + flags,
                        environment);
        ASSERT_TRUE(
            eventually([&] { return !(window = xdotool("search --name " + title)).empty(); }));
        xdotool("windowfocus --sync " + window);
    }

    Outcome closeWithEscape() {
        xdotool("key Escape");
        return viewer_->finish();
    }

    std::string xdotool(const std::string& arguments) const {
        return Process(folder(), "xdotool", arguments, environment).finish().output;
    }

    bool titleComesToHave(const std::string& words) const {
        return eventually(
            [&] { return xdotool("getwindowname " + window).find(words) != std::string::npos; });
    }

    /// The server keeps its screen in an XWD file, which ends with the pixels as BGRX.
    Color colorAt(int x, int y) const {
        const std::string screen = readFile("Xvfb_screen0");
        const std::size_t start = screen.size() - 4 * static_cast<std::size_t>((600 - y) * 800 - x);
        const auto byteAt = [&](std::size_t offset) {
            return static_cast<unsigned char>(screen[start + offset]);
        };
        return {byteAt(2), byteAt(1), byteAt(0)};
    }

    bool pixelIs(int x, int y, const Color& expected) const {
        return std::ranges::equal(colorAt(x, y), expected,
                                  [&](int a, int b) { return std::abs(a - b) <= 1; });
    }

    bool pixelBecomes(int x, int y, const Color& expected) const {
        return eventually([&] { return pixelIs(x, y, expected); });
    }

    std::vector<std::string> environment;
    std::string window;

private:
    std::optional<Process> server_;
    std::optional<Process> viewer_;
};

TEST_F(Viewer, TakesKeysAndAResizeAndClosesCleanly) {
    ASSERT_NO_FATAL_FAILURE(open("--eye 0,40,30 --target 0,0,0"));
    EXPECT_TRUE(titleComesToHave("(lit, high quality, 12 px cells, orbit)"));
    xdotool("key 2");
    EXPECT_TRUE(pixelBecomes(400, 200, {255, 0, 0}));
    xdotool("key 3");
    EXPECT_TRUE(pixelBecomes(400, 200, groundNormal));

    EXPECT_FALSE(pixelIs(100, 200, groundNormal)) << "the panel is there";
    xdotool("key h");
    EXPECT_TRUE(pixelBecomes(100, 200, groundNormal));

    EXPECT_TRUE(pixelIs(690, 490, black));
    xdotool("windowsize " + window + " 700 500");
    EXPECT_TRUE(pixelBecomes(690, 490, groundNormal));

    xdotool("windowunmap --sync " + window);
    EXPECT_TRUE(pixelBecomes(690, 490, black));
    xdotool("windowmap --sync " + window);
    EXPECT_TRUE(pixelBecomes(690, 490, groundNormal));

    xdotool("windowfocus --sync " + window);
    xdotool("key h 5 t c l equal");
    EXPECT_TRUE(titleComesToHave("(wireframe, lowest quality, 14 px cells, fly, no shadows)"));
    EXPECT_TRUE(succeeds(closeWithEscape()));
}

TEST_F(Viewer, AFrozenSelectionShowsWhatWasCulled) {
    ASSERT_NO_FATAL_FAILURE(open("--eye 0,15,0 --target 0,0,0 --show normal --cell-pixels 0"));
    xdotool("key h f");
    EXPECT_TRUE(titleComesToHave("frozen"));
    EXPECT_TRUE(pixelBecomes(100, 150, groundNormal));

    xdotool("mousemove 300 150 click --repeat 12 --delay 10 5");
    EXPECT_TRUE(pixelBecomes(100, 150, black));
    EXPECT_TRUE(pixelIs(240, 150, groundNormal));

    xdotool("key f");
    EXPECT_TRUE(pixelBecomes(100, 150, groundNormal));
    EXPECT_TRUE(succeeds(closeWithEscape()));
}

TEST_F(Viewer, TheMouseAndHeldKeysMoveTheCamera) {
    ASSERT_NO_FATAL_FAILURE(open("--eye 0,40,30 --target 0,0,0 --show normal"));
    xdotool("key h");
    EXPECT_TRUE(pixelBecomes(100, 10, groundNormal));

    xdotool("mousemove 400 200 mousedown 1 mousemove 400 130 mouseup 1");
    EXPECT_TRUE(pixelBecomes(100, 10, black)) << "the horizon has come down";
    xdotool("key r");
    EXPECT_TRUE(pixelBecomes(100, 10, groundNormal));

    xdotool("keydown s");
    EXPECT_TRUE(pixelBecomes(100, 290, black)) << "the camera has backed off the map";
    xdotool("keyup s");
    EXPECT_TRUE(succeeds(closeWithEscape()));
}

TEST_F(Viewer, StreamsAMapInAndShowsWhatIsResident) {
    // Only the finest level has this ridge, as it lies between two samples of the next.
    writeHeights("flat.r32", 257, [](double x, double) { return x == 1 ? 1 : 0; });
    ASSERT_NO_FATAL_FAILURE(open("--eye 0,12,0 --target 0,0,0 --show normal --memory-budget 8"));
    xdotool("windowsize " + window + " 800 600");
    EXPECT_TRUE(pixelBecomes(790, 590, groundNormal));
    EXPECT_TRUE(eventually([&] { return !pixelIs(780, 100, groundNormal); }))
        << "the panel of tiles is there";
    xdotool("key h");
    EXPECT_TRUE(pixelBecomes(780, 100, groundNormal));
    EXPECT_TRUE(eventually([&] { return !pixelIs(400, 590, groundNormal); }));
    EXPECT_TRUE(succeeds(closeWithEscape()));
}

TEST_F(Viewer, SculptsPaintsUndoesAndSaves) {
    // A pixel is a metre, and the brush's radius 10 m.
    ASSERT_NO_FATAL_FAILURE(
        open("--eye 0,150,0 --target 0,0,0 --fov 90 --quality lowest", "flat.r32"));
    xdotool("key h b mousemove 180 100 mousedown 1 mousemove 240 100 mousemove 300 100 mouseup 1");
    EXPECT_TRUE(titleComesToHave("flat.r32*"));
    xdotool("mousemove 240 200 click 1 key ctrl+z");
    xdotool(
        "key p period mousemove 320 150 mousedown 1 mousemove 360 150 mousemove 320 150 mouseup 1");
    xdotool("key ctrl+s");
    xdotool("type edited");
    xdotool("key Return");
    EXPECT_TRUE(titleComesToHave("edited.talus ("));
    xdotool("key F12");
    EXPECT_TRUE(
        eventually([&] { return std::filesystem::exists(folder() / "edited_screenshot_1.png"); }));
    xdotool("key Escape");
    EXPECT_TRUE(succeeds(closeWithEscape()));

    Process query(folder(), TALUS_PROGRAM, "query edited.talus --weights");
    const auto askAt = [&](const std::string& place) {
        query.write(place + "\n");
        std::istringstream line(query.readLine());
        return std::vector<double>(std::istream_iterator<double>(line), {});
    };
    constexpr std::size_t secondLayer = 5;
    EXPECT_GT(askAt("0 -50").at(0), 0.5) << "it was raised";
    EXPECT_EQ(askAt("0 50").at(0), 0) << "that was undone";
    EXPECT_GT(askAt("100 0").at(secondLayer), 0.9) << "it was painted";
    EXPECT_EQ(askAt("-100 0").at(secondLayer), 0);
}

TEST_F(Viewer, ShowsSlopesAndAsksBeforeItQuitsWithUnsavedWork) {
    ASSERT_NO_FATAL_FAILURE(open("--eye 0,40,30 --target 0,0,0"));
    xdotool("key h 6");
    EXPECT_TRUE(eventually([&] {
        return colorAt(240, 150)[0] > 2 * colorAt(240, 150)[2] + 40 && colorAt(240, 150)[1] > 90;
    })) << "orange";
    xdotool("key 7");
    EXPECT_TRUE(eventually([&] { return colorAt(240, 150)[1] > colorAt(240, 150)[0] + 40; }))
        << "green";

    xdotool("key 3 o mousemove 60 250 click 1");
    EXPECT_TRUE(pixelBecomes(60, 250, black)) << "a hole";
    xdotool("key v Escape");
    EXPECT_TRUE(eventually([&] { return !pixelIs(470, 10, groundNormal); }))
        << "the question dims it";
    xdotool("key Escape");
    EXPECT_TRUE(pixelBecomes(470, 10, groundNormal));
    writeHeights("flat.r32", 129, [](double, double) { return 0; });
    EXPECT_TRUE(eventually([&] { return !pixelIs(470, 10, groundNormal); }))
        << "it asks, unprompted, whether to reload";
    xdotool("key Escape key ctrl+z");
    EXPECT_TRUE(succeeds(closeWithEscape()));
}

TEST_F(Viewer, ShowsWhyItsArgumentCannotBeOpenedAndEndsWithStatus1) {
    writeFile("bad.toml", "[[terrain]]\nheightmapp = 1");
    ASSERT_NO_FATAL_FAILURE(open("--show normal", "bad.toml", "untitled"));
    xdotool("key h");
    EXPECT_TRUE(pixelBecomes(5, 5, black));
    EXPECT_TRUE(eventually([&] { return !pixelIs(440, 270, black); })) << "the message is there";
    EXPECT_TRUE(fails(closeWithEscape(), 1, "heightmapp"));
    EXPECT_TRUE(fails(Process(folder(), TALUS_VIEWER, "absent.png", environment).finish(), 1,
                      "absent.png"));
}

TEST_F(Viewer, SaysWhenThereIsNoDriverOrNoDisplay) {
    std::vector<std::string> noDriver = withoutDriver();
    noDriver.insert(noDriver.end(), environment.begin(), environment.end());
    EXPECT_TRUE(fails(Process(folder(), TALUS_VIEWER, "flat.toml", noDriver).finish(), 1,
                      "no Vulkan driver"));

    environment.front() = "DISPLAY=";
    EXPECT_TRUE(fails(Process(folder(), TALUS_VIEWER, "flat.toml", environment).finish(), 1,
                      "cannot open a window"));
}

} // namespace
} // namespace talus::test
