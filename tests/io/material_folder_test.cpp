#include "io/files.h"
#include "support/fields.h"

#include <talus/io/image_file.h>
#include <talus/io/material_folder.h>

namespace talus::test {
namespace {

/// Gives each file its place in the list, from 1, as its grey. It returns that of each of a
/// material's maps: colour, normal, roughness, metallic, occlusion and height. A normal map's is
/// negative if it is taken as DirectX's.
std::vector<int> mapsAmong(const std::vector<std::string>& names) {
    const Folder folder;
    for (int number = 0; const std::string& name : names)
        unwrap(io::savePng(folder.path(name), evenImage(++number)));
    const Material material = unwrap(io::loadMaterialFolder(folder.path("")));
    std::vector<int> numbers;
    for (const Image& map : {material.color, material.normal, material.roughness, material.metallic,
                             material.occlusion, material.height})
        numbers.push_back(map.empty() ? 0 : std::to_integer<int>(map.pixels()[0]));
    numbers[1] *= material.normalConvention == NormalConvention::DirectX ? -1 : 1;
    return numbers;
}

TEST(MaterialFolders, TellMapsByTheirUsualNames) {
    using ::testing::ElementsAre;
    EXPECT_THAT(
        mapsAmong({"Metal032.png", "Metal032_1K-PNG_Color.png", "Metal032_1K-PNG_NormalDX.png",
                   "Metal032_1K-PNG_NormalGL.png", "Metal032_1K-PNG_Roughness.png",
                   "Metal032_1K-PNG_AmbientOcclusion.png", "Metal032_1K-PNG_Displacement.png"}),
        ElementsAre(2, 4, 5, 0, 6, 7));
    EXPECT_THAT(
        mapsAmong({"rough_rock_diff_4k.png", "rough_rock_nor_dx_4k.png", "rough_rock_arm_4k.png",
                   "rough_rock_ao_4k.png", "rough_rock_bump_4k.png", "rough_rock_disp_4k.png"}),
        ElementsAre(1, -2, 3, 3, 4, 6));
    EXPECT_THAT(mapsAmong({"T_Cliff_D.png", "T_Cliff_N.png", "T_Cliff_H.png"}),
                ElementsAre(1, 2, 0, 0, 0, 3));
    EXPECT_THAT(mapsAmong({"Mud BaseColor.PNG", "Mud Normal_DirectX.png", "Mud Metallic.png"}),
                ElementsAre(1, -2, 0, 3, 0, 0));
    EXPECT_THAT(mapsAmong({"photo.png"}), ElementsAre(1, 0, 0, 0, 0, 0));
}

TEST(MaterialFolders, NameTheImagesThatAreNotUsed) {
    const Folder folder;
    for (const char* name : {"color.png", "preview.png", "sphere.png"})
        unwrap(io::savePng(folder.path(name), evenImage(1)));
    folder.write("licence.txt", "CC0");
    std::vector<std::string> messages;
    const Hooks hooks{.log = [&](LogLevel, std::string_view text) { messages.emplace_back(text); }};
    ASSERT_OK(io::loadMaterialFolder(folder.path(""), {.hooks = hooks}));
    EXPECT_THAT(messages,
                ::testing::ElementsAre(::testing::EndsWith("not used: preview.png, sphere.png")));
}

TEST(MaterialFolders, SayWhatIsWrong) {
    const Folder folder;
    EXPECT_THAT(io::loadMaterialFolder(folder.path("")),
                FailsWith(ErrorCode::InvalidArgument, "no image"));
    EXPECT_THAT(io::loadMaterialFolder(folder.path("absent")),
                FailsWith(ErrorCode::FileAccess, "absent"));
    folder.write("color.png", {});
    EXPECT_THAT(io::loadMaterialFolder(folder.path("")),
                FailsWith(ErrorCode::DamagedData, "color.png"));
}

} // namespace
} // namespace talus::test
