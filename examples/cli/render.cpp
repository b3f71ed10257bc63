#include "cli/commands.h"
#include "cli/json.h"
#include "cli/photograph.h"
#include "cli/render_files.h"
#include "program/scenery.h"

#include <glm/common.hpp>

#include <algorithm>
#include <climits>
#include <iostream>

namespace talus::examples {
namespace {

constexpr std::array<Choice<WithStudio*>, 2> backends{
    {{"vulkan", withVulkanStudio}, {"opengl", withOpenGlStudio}}};

constexpr std::array<Choice<int>, 4> supersamplings{{{"1", 1}, {"2", 2}, {"3", 3}, {"4", 4}}};

struct RenderOptions {
    WithStudio* withStudio = withVulkanStudio;
    Input input{};
    ViewOptions view{};
    std::optional<TopView> top{};
    int supersampling = 1;
    RenderFiles files{};
    bool json = false;
};

TopView readTopView(std::string_view text) {
    const std::vector<double> corners = readLengths(text, 4);
    const TopView view{{corners[0], corners[1]}, {corners[2], corners[3]}};
    const DVec2 size = glm::abs(view.bottomRight - view.topLeft);
    if (std::min(size.x, size.y) < 1e-6) {
        throw UsageError("the rectangle is empty");
    }
    return view;
}

void printJson(const Photograph& photograph) {
    const Json json = Json::object({{"device", std::string_view(photograph.device)},
                                    {"triangles", static_cast<double>(photograph.drawn.triangles)},
                                    {"patches", photograph.drawn.patches},
                                    {"draw_calls", photograph.drawn.drawCalls},
                                    {"select_ms", photograph.selectSeconds * 1000},
                                    {"gpu_ms", photograph.gpuSeconds * 1000},
                                    {"gpu_bytes", static_cast<double>(photograph.gpuBytes)}});
    std::cout << json.text() << '\n';
}

Subject chooseSubject(const RenderOptions& options, const io::Scene& scene) {
    Subject subject{.scene = scene,
                    .size = glm::min(options.view.size, INT_MAX / options.supersampling) *
                            options.supersampling,
                    .style = options.view.style,
                    .withDepth = !options.files.depth.empty()};
    if (options.top) {
        subject.view =
            TopView{options.top->topLeft, options.top->bottomRight, boundsWithFoliage(scene)};
    } else {
        subject.view = chooseViewpoint(options.view, options.input, scene);
    }
    return subject;
}

void render(const RenderOptions& options, const Hooks& hooks) {
    if (options.top &&
        (options.view.sampleView || options.view.eye || options.view.target || options.view.fov)) {
        throw UsageError("--top cannot be combined with --view, --eye, --target or --fov");
    }
    if (options.supersampling > 1 &&
        (options.view.style.showsData() || !options.files.depth.empty())) {
        throw UsageError("--supersample would blend the values of --depth, albedo or normals");
    }
    options.files.check(options.input.path);
    const OpenInput input = openInput(options.input, hooks);
    const Subject subject = chooseSubject(options, input.scene);

    TileFeed tiles(input.streamer, hooks);
    Photograph photograph;
    options.withStudio(
        {options.view.validate, options.input.rendererSettings(), hooks},
        [&](Studio& studio) { photograph = takePhotograph(studio, subject, tiles); });

    options.files.save(reduced(photograph.image, options.supersampling), photograph.depths);
    if (options.json) {
        printJson(photograph);
    }
}

} // namespace

void addRenderCommand(Command& program, const Hooks& hooks) {
    const auto options = std::make_shared<RenderOptions>();
    Command command = program.addCommand("render", "Draw a picture, with no window");
    command.addOption(
        "-o,--output", "FILE", "The PNG to write",
        [options](const std::string& text) { options->files.picture = readPath(text); },
        Command::Need::Required);
    addInputOptions(command, options->input, Command::Need::Optional);
    addViewOptions(command, options->view);
    command.addOption("--top", "X0,Z0,X1,Z1",
                      "Look straight down on this rectangle, orthographically",
                      [options](const std::string& text) { options->top = readTopView(text); });
    command.addOption(
        "--depth", "FILE", "Also write each pixel's distance (with --top, its height) as float32",
        [options](const std::string& text) { options->files.depth = readPath(text); });
    addChoiceOption(command, "--supersample", "Draw N x N pixels for each, by default 1",
                    supersamplings, options->supersampling);
    addChoiceOption(command, "--backend", "What draws, by default vulkan", backends,
                    options->withStudio);
    command.addFlag("--json", "Print counts and times", [options] { options->json = true; });
    command.setAction([options, &hooks] { render(*options, hooks); });
}

} // namespace talus::examples
