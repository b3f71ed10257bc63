// Packs the layers' maps ahead of time.

#include <talus/bake.h>

#include "base/services.h"
#include "slices/common_layout.h"

#include <algorithm>
#include <iterator>

namespace talus {
namespace {

constexpr std::string_view packTask = "Packing layer maps";
constexpr int smallestCompressedSide = blockSide(Compression::Bc1);

Result<PackedSlice> packPlain(const SliceRecipe& recipe, IVec2 size, const Hooks& hooks) {
    const Result<std::vector<std::byte>> levels = pack(recipe, size, hooks);
    TALUS_TRY(levels);
    const SliceSummary summary = recipe.kind == SliceKind::Normal && recipe.packed.empty()
                                     ? summarizeNormals(*levels)
                                     : summarize(recipe, hooks);
    const Vec4 mean = glm::clamp(summary.mean, 0.0f, 1.0f);
    return PackedSlice::create(
        {recipe.kind, Compression::Uncompressed, size, summary.hasAlpha, mean}, *levels, hooks);
}

struct LayerToPack {
    Layer layer;
    float alphaCutoff = 0;
};

/// The different slices of one kind in some layers.
class SlicePacker {
public:
    SlicePacker(SliceKind kind, std::span<LayerToPack> layers, const PackDesc& desc)
        : members_(membersOf(kind)), desc_(desc) {
        CommonLayout common(desc.largestSide);
        for (auto& [layer, alphaCutoff] : layers) {
            const SliceRecipe recipe(kind, layer, alphaCutoff);
            if (recipe.size() == IVec2(0))
                continue;
            common.add(recipe);
            auto job = std::ranges::find(jobs_, recipe, &Job::recipe);
            // Images go first: they tell which compression a packed slice must have to be kept.
            if (job == jobs_.end())
                job = jobs_.insert(recipe.packed.empty() ? jobs_.begin() : job, {recipe});
            job->users.push_back(&layer.material);
        }

        const std::optional<SliceLayout> stored = common.stored();
        if (stored && (stored->compression != Compression::Uncompressed || !desc.compress)) {
            size_ = stored->size;
            compression_ = stored->compression;
        } else {
            size_ = glm::max(common.resampled().size, desc.compress ? smallestCompressedSide : 1);
        }
    }

    std::size_t count() const { return jobs_.size(); }

    /// Puts a slice into its layers. They must be run in order.
    Result<> run(std::size_t index, const Hooks& hooks) {
        const Result<PackedSlice> slice = make(jobs_[index].recipe, hooks);
        TALUS_TRY(slice);
        compression_ = slice->desc().compression;
        for (Material* material : jobs_[index].users) {
            material->*members_.packed = *slice;
            for (const auto image : members_.images)
                if (image != nullptr)
                    material->*image = {};
        }
        return {};
    }

private:
    struct Job {
        SliceRecipe recipe;
        std::vector<Material*> users{};
    };

    Result<PackedSlice> make(const SliceRecipe& recipe, const Hooks& hooks) const {
        if (!recipe.packed.empty() && recipe.packed.desc().compression == compression_)
            if (const std::optional<int> level = findLevel(recipe.packed.desc(), size_))
                return fromLevel(recipe.packed, *level);
        Result<PackedSlice> plain = packPlain(recipe, size_, hooks);
        if (!plain || !desc_.compress)
            return plain;
        Result<PackedSlice> compressed = desc_.compress(*plain);
        if (compressed && compressed->empty())
            return invalid("compressing a ", members_.name, " slice gave an empty one");
        return compressed;
    }

    SliceMembers members_;
    const PackDesc& desc_;
    std::vector<Job> jobs_;
    IVec2 size_{1};
    std::optional<Compression> compression_; ///< Of the results, once it is known.
};

Result<> packLayers(std::span<LayerToPack> layers, const PackDesc& desc, const Hooks& hooks) {
    std::vector<SlicePacker> packers;
    packers.reserve(sliceKindCount);
    std::size_t total = 0;
    for (const SliceKind kind : sliceKinds)
        total += packers.emplace_back(kind, layers, desc).count();
    std::size_t done = 0;
    for (SlicePacker& packer : packers) {
        for (std::size_t index = 0; index < packer.count(); ++index, ++done) {
            TALUS_TRY(reportProgress(hooks, packTask,
                                     static_cast<float>(done) / static_cast<float>(total)));
            TALUS_TRY(packer.run(index, hooks));
        }
    }
    return reportProgress(hooks, packTask, 1);
}

LayerToPack asLayerToPack(const MeshLayer& layer) {
    Layer result{.material = layer.material, .tiling = layer.tiling};
    if (layer.alphaCutoff > 0)
        result.material.height = {}; // It would take the place of the colour's alpha.
    return {result, layer.alphaCutoff};
}

void collectLayers(const Terrain& terrain, std::vector<LayerToPack>& layers) {
    for (std::size_t index = 0; index < terrain.layerCount(); ++index)
        layers.push_back({terrain.layer(index)});
    for (std::size_t index = 0; index < terrain.foliageCount(); ++index)
        for (const FoliageMesh& mesh : terrain.foliage(index).meshes)
            std::ranges::transform(mesh.layers, std::back_inserter(layers), asLayerToPack);
}

/// Takes them from `next`, in the order in which they were collected.
Result<> takeMaterials(Terrain& terrain, std::vector<LayerToPack>::iterator& next) {
    for (std::size_t index = 0; index < terrain.layerCount(); ++index)
        TALUS_TRY(terrain.setLayerMaterial(index, (next++)->layer.material));
    for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
        FoliageLayer foliage = terrain.foliage(index);
        for (FoliageMesh& mesh : foliage.meshes)
            for (MeshLayer& layer : mesh.layers)
                layer.material = (next++)->layer.material;
        TALUS_TRY(terrain.setFoliage(index, foliage));
    }
    return {};
}

} // namespace

Result<> packLayerMaps(std::span<Terrain> terrains, std::span<MeshTerrain> meshTerrains,
                       const PackDesc& desc, const Hooks& hooks) {
    if (const int least = desc.compress ? smallestCompressedSide : 1; desc.largestSide < least)
        return invalid("the largest side of layer maps must be at least ", least, ", but it is ",
                       desc.largestSide);
    std::vector<LayerToPack> layers;
    for (const Terrain& terrain : terrains)
        collectLayers(terrain, layers);
    for (const MeshTerrain& terrain : meshTerrains)
        std::ranges::transform(terrain.layers(), std::back_inserter(layers), asLayerToPack);
    TALUS_TRY(packLayers(layers, desc, hooks));

    std::vector<Terrain> newTerrains(terrains.begin(), terrains.end());
    std::vector<MeshTerrain> newMeshTerrains(meshTerrains.begin(), meshTerrains.end());
    auto next = layers.begin();
    for (Terrain& terrain : newTerrains)
        TALUS_TRY(takeMaterials(terrain, next));
    for (MeshTerrain& terrain : newMeshTerrains) {
        for (std::size_t slot = 0; slot < terrain.layers().size(); ++slot) {
            MeshLayer layer = terrain.layers()[slot];
            layer.material = (next++)->layer.material;
            TALUS_TRY(terrain.setLayer(slot, layer));
        }
    }
    std::ranges::move(newTerrains, terrains.begin());
    std::ranges::move(newMeshTerrains, meshTerrains.begin());
    return {};
}

} // namespace talus
