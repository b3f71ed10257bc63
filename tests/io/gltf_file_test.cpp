#include "models.h"

#include <nlohmann/json.hpp>

#include <limits>

namespace talus::test {
namespace {

using enum ErrorCode;
using Json = nlohmann::json;
using testing::ElementsAre;

/// A unit square that faces +Z, with its buffer beside it. Tests change what they are about.
class GltfFile : public testing::Test {
protected:
    GltfFile() {
        addAccessor(floatFile({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
                    R"({"type": "VEC3", "count": 4, "componentType": 5126})");
        setIndices({0, 1, 2, 0, 2, 3});
    }

    std::size_t addView(const Bytes& bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes + Bytes(3 - (bytes.size() + 3) % 4, '\0');
        json["buffers"][0]["byteLength"] = buffer.size();
        return json["bufferViews"].size() - 1;
    }

    std::size_t addAccessor(const Bytes& bytes, const std::string& fields) {
        Json accessor = Json::parse(fields);
        accessor["bufferView"] = addView(bytes);
        json["accessors"].push_back(accessor);
        return json["accessors"].size() - 1;
    }

    void setIndices(const std::vector<std::uint32_t>& indices) {
        primitive()["indices"] =
            addAccessor(littleEndian(indices, 2), R"({"type": "SCALAR", "componentType": 5123})");
        json["accessors"].back()["count"] = indices.size();
    }

    void addTexture() {
        primitive()["material"] = 0;
        primitive()["attributes"]["TEXCOORD_0"] = addAccessor(
            littleEndian({0, 255, 255, 255, 255, 0, 0, 0}, 1),
            R"({"type": "VEC2", "count": 4, "componentType": 5121, "normalized": true})");
        merge(R"({"images": [{"uri": "red%20rock.png"}], "textures": [{"source": 0}],
                  "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
    }

    void merge(const std::string& patch) { json.merge_patch(Json::parse(patch)); }
    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    Bytes binaryFile() {
        json["buffers"][0].erase("uri");
        std::string text = json.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) {
            return littleEndian({static_cast<std::uint32_t>(value)}, 4);
        };
        return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) +
               "JSON" + text + word(buffer.size()) + Bytes("BIN\0", 4) + buffer;
    }

    Result<io::Model> tryLoad(const Bytes& file) {
        archive.files["m/a.gltf"] = file;
        archive.files["m/a+b c.bin"] = buffer;
        return io::loadModel("m/a.gltf", {}, options);
    }
    Result<io::Model> tryLoad() { return tryLoad(json.dump()); }
    io::Model load() { return unwrap(tryLoad()); }

    Json json = Json::parse(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "a+b%20c.bin"}]})");
    Bytes buffer;
    Bytes red = pngFile({.channels = 3}, {255, 0, 0});
    Archive archive{{"m/red rock.png", red}};
    io::ReadOptions options = archive.options();
};

auto isTheSquare() {
    return ElementsAre(Vec3(0, 0, 0.5f), Vec3(0, 0, 0.5f));
}

TEST_F(GltfFile, ReadsTextWithAByteOrderMarkAndBinary) {
    EXPECT_THAT(areasOf(unwrap(tryLoad("\xEF\xBB\xBF" + json.dump()))), isTheSquare());
    EXPECT_THAT(areasOf(unwrap(tryLoad(binaryFile()))), isTheSquare());
}

TEST_F(GltfFile, IsRecognisedByItsContentWhateverItsName) {
    archive.files["m/a+b c.bin"] = buffer;
    const Bytes text = "\xEF\xBB\xBF\r\n" + json.dump(4);
    for (const Bytes& file : {text, binaryFile()}) {
        for (const char* name : {"m/a.obj", "m/a.png", "m/a"}) {
            EXPECT_TRUE(io::isModelFile({asSpan(file), name}));
            EXPECT_THAT(areasOf(unwrap(io::loadModel({asSpan(file), name}, {}, options))),
                        isTheSquare());
        }
    }
    EXPECT_FALSE(io::isModelFile({asSpan("{\"ab\":{}}"), "heights.r8"}));
    EXPECT_FALSE(io::isModelFile("gone", options));
}

TEST_F(GltfFile, CountsEveryInstanceTowardsTheLimitBeforeReadingAny) {
    merge(R"({"scenes": null, "nodes": [{"mesh": 0}, {"mesh": 0}, {"mesh": 0}]})");
    options.limits.triangles = 6;
    EXPECT_OK(tryLoad());
    options.limits.triangles = 5;
    setIndices({9, 9, 9, 9, 9, 9}); // To read these would be another error.
    EXPECT_THAT(tryLoad(), FailsWith(LimitExceeded, "limit of 5 triangles"));
    json["accessors"][0] = {{"type", "VEC3"}, {"count", 1000000}, {"componentType", 5126}};
    EXPECT_THAT(tryLoad(), FailsWith(LimitExceeded, "limit of 15 vertices"));
}

TEST_F(GltfFile, CountsBuffersThatNameOneFileEachTime) {
    buffer.resize(2000);
    json["buffers"][0]["byteLength"] = buffer.size();
    options.limits.bytes = 3000;
    EXPECT_OK(tryLoad());
    json["buffers"].push_back(Json(json["buffers"][0]));
    EXPECT_THAT(tryLoad(), FailsWith(LimitExceeded, "limit of 3000 bytes"));
}

TEST_F(GltfFile, HoldsItsJsonAndItsNodesToTheLimitOnNesting) {
    json["asset"]["generator"] = "\"[[[[[[[[";
    options.limits.nesting = 6; // The primitive's attributes lie so deep.
    EXPECT_OK(tryLoad());
    for (int node = 0; node < 6; ++node) {
        json["nodes"][node] = {{"mesh", 0}, {"children", {node + 1}}};
    }
    json["nodes"][6] = {{"mesh", 0}};
    EXPECT_THAT(tryLoad(), FailsWith(LimitExceeded, "node 6 is nested"));
    options.limits.nesting = 5;
    EXPECT_THAT(tryLoad(), FailsWith(LimitExceeded, "JSON is nested"));
}

TEST_F(GltfFile, CanBeCancelledBetweenItsNodes) {
    merge(R"({"scenes": null, "nodes": [{"mesh": 0}, {"mesh": 0}]})");
    options.hooks.progress = [](std::string_view, float fraction) { return fraction != 0.5f; };
    EXPECT_THAT(tryLoad(), FailsWith(Cancelled, "Reading a mesh"));
}

TEST_F(GltfFile, ReadsStripsAndFans) {
    primitive()["mode"] = 5;
    setIndices({0, 1, 3, 2});
    EXPECT_THAT(areasOf(load()), isTheSquare());
    primitive()["mode"] = 6;
    primitive().erase("indices");
    EXPECT_THAT(areasOf(load()), isTheSquare());
    primitive()["mode"] = 1;
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "no faces"));
}

TEST_F(GltfFile, AppliesNodeTransformsFromTheLeafToTheRoot) {
    // The rotation takes X to Y, and Y to Z.
    merge(R"({"nodes": [{"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 100,0,0,1], "children": [1]},
        {"mesh": 0, "translation": [0, 0, 7], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [3, 5, 1]},
        {"mesh": 0}]})");
    const io::Model model = load();
    EXPECT_EQ(model.mesh.desc().faces.size(), 2U) << "the last node is in no scene";
    EXPECT_EQ(cornerOf(model, 0, 2), Vec3(100, 6, 24));
}

TEST_F(GltfFile, AMirroredNodeKeepsItsFrontAndJoinsItsTwin) {
    primitive()["attributes"]["NORMAL"] =
        addAccessor(floatFile({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}),
                    R"({"type": "VEC3", "count": 4, "componentType": 5126})");
    merge(R"({"scenes": null, "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}]})");
    const io::Model model = load();
    EXPECT_THAT(areasOf(model), testing::Each(Vec3(0, 0, 0.5f)));
    EXPECT_EQ(model.mesh.desc().positions.size(), 8U);
    EXPECT_EQ(model.mesh.desc().normalCount, 6U);
}

TEST_F(GltfFile, ReadsStridedQuantisedAndSparseAccessors) {
    const std::size_t positions =
        addAccessor(littleEndian({0, 0, 0, 9, 2, 0, 0, 9, 2, 2, 0, 9, 0, 2, 0, 9}, 2),
                    R"({"type": "VEC3", "count": 4, "componentType": 5122})");
    json["bufferViews"].back()["byteStride"] = 8;
    const std::size_t indices = addView(littleEndian({1}, 1));
    const std::size_t values = addView(littleEndian({5, 0xFFFF, 0}, 2));
    json["accessors"][positions]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", indices}, {"componentType", 5121}}},
        {"values", {{"bufferView", values}}}};
    primitive()["attributes"]["POSITION"] = positions;
    merge(R"({"extensionsRequired": ["KHR_mesh_quantization"]})");
    EXPECT_THAT(load().mesh.desc().positions,
                ElementsAre(Vec3(0), Vec3(5, -1, 0), Vec3(2, 2, 0), Vec3(0, 2, 0)));
}

TEST_F(GltfFile, ScalesSignedBytesToNoLessThanMinusOne) {
    primitive()["attributes"]["POSITION"] =
        addAccessor(littleEndian({0x80, 0x81, 0, 127, 0, 0, 127, 127, 0, 0, 127, 0}, 1),
                    R"({"type": "VEC3", "count": 4, "componentType": 5120, "normalized": true})");
    EXPECT_THAT(load().mesh.desc().positions,
                ElementsAre(Vec3(-1, -1, 0), Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(0, 1, 0)));
}

TEST_F(GltfFile, RefusesSparseElementsThatAreNotThere) {
    json["accessors"][0]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", addView(littleEndian({4}, 1))}, {"componentType", 5121}}},
        {"values", {{"bufferView", 0}}}};
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "sparse index 4 is out of range"));
    json["accessors"][0]["sparse"]["values"]["byteOffset"] = 40;
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "past the end of buffer view 0"));
    json["accessors"][0]["sparse"]["count"] = 2;
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "past the end of buffer view 2"));
}

TEST_F(GltfFile, LimitsAnAccessorThatHasNoBufferView) {
    json["accessors"][0] = {{"type", "VEC3"}, {"count", (1 << 24) + 1}, {"componentType", 5126}};
    EXPECT_THAT(tryLoad(), FailsWith(LimitExceeded, "no buffer view holds at most 16777216"));
}

TEST_F(GltfFile, WithNoScenePlacesAChildOnlyUnderItsParent) {
    merge(
        R"({"scenes": null, "nodes": [{"mesh": 0}, {"translation": [0, 0, 7], "children": [0]}]})");
    const io::Model model = load();
    EXPECT_THAT(areasOf(model), isTheSquare());
    EXPECT_EQ(cornerOf(model, 0, 2), Vec3(1, 1, 7));
    json["nodes"][1]["children"][0] = 2;
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "node 2 is out of range"));
}

TEST_F(GltfFile, RefusesABufferThatNamesNoFile) {
    json["buffers"][0].erase("uri");
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "'uri' is missing"));
}

TEST_F(GltfFile, WarnsOfExtensionsThatItLeavesOut) {
    merge(R"({"extensionsUsed": ["KHR_texture_transform", "EXT_mesh_gpu_instancing"]})");
    load();
    EXPECT_THAT(archive.warnings, ElementsAre(testing::HasSubstr("EXT_mesh_gpu_instancing")));
}

TEST_F(GltfFile, ReadsMaterialsAndLeavesVPointingDown) {
    addTexture();
    merge(
        R"({"textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "wrapS": 33648}],
        "materials": [{"name": "rock", "doubleSided": true, "normalTexture": {"index": 0, "scale": 2},
            "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 1], "roughnessFactor": 0.75,
                                     "baseColorTexture": {"index": 0}}}]})");
    const io::Model model = load();
    const MeshLayer& layer = model.layers.at(0);
    const Image image = layer.material.color;
    EXPECT_THAT(model.mesh.desc().slotNames, ElementsAre("rock"));
    EXPECT_THAT(*model.mesh.desc().faces[0].uvs, ElementsAre(Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)));
    EXPECT_EQ(image.pixel({0, 0}), Vec4(1, 0, 0, 1));
    EXPECT_EQ(layer.material, (Material{.color = image,
                                        .tint = {0.5f, 0.25f, 1},
                                        .normal = image,
                                        .normalStrength = 2,
                                        .roughnessFactor = 0.75f,
                                        .metallicFactor = 1}));
    EXPECT_EQ(layer.projection, Projection::Uv);
    EXPECT_EQ(layer.tiling.filter, Filter::Nearest);
    EXPECT_EQ(layer.tiling.wrap, Wrap::Mirror);
    EXPECT_TRUE(layer.twoSided);
    EXPECT_THAT(archive.reads, ElementsAre("m/a.gltf", "m/a+b c.bin", "m/red rock.png"));
}

TEST_F(GltfFile, TakesMaskedAndBlendedMaterialsForCutouts) {
    addTexture();
    const auto cutoffWith = [&](const std::string& patch) {
        json["materials"][0].merge_patch(Json::parse(patch));
        return load().layers.at(0).alphaCutoff;
    };
    EXPECT_EQ(cutoffWith(R"({"alphaMode": "BLEND"})"), 0); // Its map has no alpha.
    archive.files["m/red rock.png"] = pngFile({.channels = 4}, {255, 0, 0, 9});
    EXPECT_EQ(cutoffWith(R"({"alphaMode": "BLEND"})"), 0.5f);
    EXPECT_EQ(cutoffWith(R"({"alphaMode": "MASK"})"), 0.5f);
    EXPECT_EQ(cutoffWith(R"({"alphaCutoff": 0.3})"), 0.3f);
    EXPECT_EQ(cutoffWith(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}})"), 0.6f);
    EXPECT_EQ(cutoffWith(R"({"alphaCutoff": 7})"), 1);
    EXPECT_EQ(cutoffWith(R"({"alphaMode": "OPAQUE"})"), 0);
}

TEST_F(GltfFile, AppliesATextureTransformToTheUvs) {
    addTexture();
    // The extension's own example, which shows the image's lower left quarter, turned.
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = Json::parse(
        R"({"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}})");
    const std::array<Vec2, 3> uvs = *load().mesh.desc().faces[0].uvs;
    EXPECT_LT(glm::distance(uvs[0], Vec2(0.5f, 1)), 1e-6f);
    EXPECT_LT(glm::distance(uvs[2], Vec2(0, 0.5f)), 1e-6f);
}

TEST_F(GltfFile, TakesTheUvsOfTheFirstTextureAndLeavesOutThoseWithOthers) {
    addTexture();
    primitive()["attributes"]["TEXCOORD_1"] =
        addAccessor(floatFile({2, 3, 4, 5, 6, 7, 8, 9}),
                    R"({"type": "VEC2", "count": 4, "componentType": 5126})");
    merge(R"({"materials": [{"name": "rock", "normalTexture": {"index": 0},
        "occlusionTexture": {"index": 0, "texCoord": 1},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
            "extensions": {"KHR_texture_transform": {"texCoord": 1}}}}}]})");
    const io::Model model = load();
    EXPECT_THAT(*model.mesh.desc().faces[0].uvs, ElementsAre(Vec2(2, 3), Vec2(4, 5), Vec2(6, 7)));
    EXPECT_TRUE(model.layers.at(0).material.normal.empty());
    EXPECT_FALSE(model.layers.at(0).material.occlusion.empty());
    EXPECT_THAT(archive.warnings,
                ElementsAre(testing::HasSubstr("texture 0 is left out of \"rock\": its UVs")));
}

TEST_F(GltfFile, ClampsOnlyATextureThatIsClampedBothWays) {
    addTexture();
    merge(R"({"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}]})");
    EXPECT_EQ(load().layers.at(0).tiling.wrap, Wrap::Repeat);
    json["samplers"][0]["wrapT"] = 33071;
    EXPECT_EQ(load().layers.at(0).tiling.wrap, Wrap::Clamp);
}

TEST_F(GltfFile, ReadsAnImageFromADataUri) {
    addTexture();
    json["images"][0]["uri"] = // One blue pixel.
        "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQ"
        "d1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC";
    EXPECT_EQ(load().layers.at(0).material.color.pixel({0, 0}), Vec4(0, 0, 1, 1));
}

TEST_F(GltfFile, ReadsItsTag) {
    merge(
        R"({"asset": {"extras": {"talus": {"name": "N", "author": "A", "version": "2", "values": {"k": "v"}}}}})");
    EXPECT_EQ(load().mesh.desc().tag, (Tag{"N", "A", "2", {{"k", "v"}}}));
}

TEST_F(GltfFile, SaysWhatIsWrong) {
    addTexture();
    const Json sound = json;
    const std::tuple<const char*, Json, ErrorCode, const char*> faults[] = {
        {"/extensionsRequired/0", "KHR_draco_mesh_compression", Unsupported,
         "KHR_draco_mesh_compression"},
        {"/asset/version", "1.0", Unsupported, "version \"1.0\""},
        {"/buffers/0/uri", "gone.bin", FileAccess, "m/a.gltf: m/gone.bin: "},
        {"/buffers/0/byteLength", 0, DamagedData, "no bytes"},
        {"/images/0/uri", "gone.png", FileAccess, "m/a.gltf: m/gone.png: "},
        {"/accessors/0/count", 3, DamagedData, "3 positions, but 4 of TEXCOORD_0"},
        {"/accessors/0/count", 5, DamagedData, "past the end of buffer view 0"},
        {"/accessors/0/type", "VEC2", DamagedData, "must have 3 numbers"},
        {"/bufferViews/0/byteOffset", 40, DamagedData, "past the end of its buffer"},
        {"/nodes/0/children/0", 0, DamagedData, "its own ancestor"},
        {"/nodes/0/mesh", 1, DamagedData, "mesh 1 is out of range"},
        {"/textures/0/source", 1, DamagedData, "image 1 is out of range"}};
    for (const auto& [place, value, code, words] : faults) {
        json = sound;
        json[Json::json_pointer(place)] = value;
        EXPECT_THAT(tryLoad(), FailsWith(code, words)) << place;
    }
}

TEST_F(GltfFile, RefusesAnImageThatStartsOutsideItsBuffer) {
    addTexture();
    const std::size_t view = addView(pngFile({.channels = 3}, {255, 0, 0}));
    json["images"][0] = {{"bufferView", view}, {"mimeType", "image/png"}};
    ASSERT_OK(tryLoad());
    json["bufferViews"][view]["byteOffset"] = buffer.size();
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "an image starts past the end of its buffer"));
    json["images"][0]["bufferView"] = view + (std::uint64_t{1} << 32U);
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "out of range"));
}

TEST_F(GltfFile, RefusesBadVertices) {
    buffer.replace(12, 4, floatFile({std::numeric_limits<float>::quiet_NaN()}));
    EXPECT_THAT(tryLoad(), FailsWith(InvalidArgument, "vertex 1 is not finite"));
    setIndices({0, 1, 4});
    EXPECT_THAT(tryLoad(), FailsWith(DamagedData, "vertex index 4 is out of range"));
}

TEST_F(GltfFile, RefusesEveryCutAndSurvivesEveryChangedByte) {
    addTexture();
    json["images"][0] = {{"bufferView", addView(red)}, {"mimeType", "image/png"}};
    const Bytes file = binaryFile();
    EXPECT_EQ(unwrap(tryLoad(file)).layers[0].material.color.pixel({0, 0}), Vec4(1, 0, 0, 1));
    for (std::size_t at = 0; at < file.size(); ++at) {
        EXPECT_FALSE(tryLoad(file.substr(0, at))) << at;
        Bytes changed = file;
        changed[at] = '9';
        if (const Result<io::Model> model = tryLoad(changed); !model) {
            EXPECT_THAT(model.error().message, testing::StartsWith("m/a.gltf: "));
        }
    }
}

} // namespace
} // namespace talus::test
