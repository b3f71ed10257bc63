// The tag of a model or a world that is written.

#include "cli/convert.h"

namespace talus::examples {
namespace {

/// `given`, and for what that leaves empty, `earlier`.
Tag completed(Tag given, const Tag& earlier) {
    for (const auto field : {&Tag::name, &Tag::author, &Tag::version}) {
        if ((given.*field).empty()) {
            given.*field = earlier.*field;
        }
    }
    given.values.insert(earlier.values.begin(), earlier.values.end());
    return given;
}

} // namespace

void addTagOptions(Command& command, std::optional<Tag>& given) {
    const auto tag = [&given]() -> Tag& { return given ? *given : given.emplace(); };
    command.addOption("--name", "TEXT", "The tag's name",
                      [tag](const std::string& text) { tag().name = text; });
    command.addOption("--author", "TEXT", "The tag's author",
                      [tag](const std::string& text) { tag().author = text; });
    command.addOption("--tag-version", "TEXT", "The tag's version",
                      [tag](const std::string& text) { tag().version = text; });
    command.addOption(
        "--tag", "KEY=VALUE", "A value of your own for the tag",
        [tag](const std::string& text) {
            const std::size_t equals = text.find('=');
            if (equals == 0 || equals == std::string::npos) {
                throw UsageError("expected KEY=VALUE");
            }
            tag().values[text.substr(0, equals)] = text.substr(equals + 1);
        },
        Command::Need::Repeatable);
}

Tag tagFor(const std::optional<Tag>& given, const OpenInput& input) {
    const Tag tag = completed(given.value_or(Tag{}), input.tag);
    // A file that is one mesh in another form keeps that mesh's tag.
    const io::Scene& scene = input.scene;
    const bool isOneMesh = scene.terrains.empty() && scene.meshTerrains.size() == 1;
    return isOneMesh ? completed(tag, scene.meshTerrains[0].mesh().desc().tag) : tag;
}

} // namespace talus::examples
