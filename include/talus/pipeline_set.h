#pragma once

// For the authors of backends; see backend.h.

#include <talus/backend.h>
#include <talus/packing_check.h>

#include <algorithm>

namespace talus {

/// The pipelines that one pass has compiled. `compile` takes a Shading and gives a
/// Result<Pipeline>; its errors are passed on.
template <class Pipeline>
class PipelineSet {
public:
    /// Compiles those of Planner::shadings that are missing, in parallel if the hooks can.
    template <class Compile>
    Result<> prepare(std::span<const Shading> shadings, const Hooks& hooks,
                     const Compile& compile) {
        std::vector<Shading> missing;
        for (const Shading& shading : shadings)
            if (std::ranges::count(shadings_, shading) + std::ranges::count(missing, shading) == 0)
                missing.push_back(shading);

        std::vector<std::optional<Result<Pipeline>>> made(missing.size());
        const auto job = [&](std::size_t index) { made[index] = compile(missing[index]); };
        if (hooks.parallelFor && missing.size() > 1)
            hooks.parallelFor(missing.size(), job);
        else
            for (std::size_t index = 0; index < missing.size(); ++index)
                job(index);

        for (std::size_t index = 0; index < missing.size(); ++index)
            TALUS_TRY(add(missing[index], std::move(*made[index])));
        prepared_ = true;
        return {};
    }

    /// It lasts until the next call. Once prepared, the set makes do with what it has.
    template <class Compile>
    Result<const Pipeline*> get(const Shading& shading, const Compile& compile) {
        const std::optional<std::size_t> best = findShading(shadings_, shading);
        if (best && (prepared_ || shadings_[*best] == shading))
            return &pipelines_[*best];
        TALUS_TRY(add(shading, compile(shading)));
        return &pipelines_.back();
    }

private:
    Result<> add(const Shading& shading, Result<Pipeline> pipeline) {
        if (!pipeline)
            return pipeline.error();
        shadings_.push_back(shading);
        pipelines_.push_back(*std::move(pipeline));
        return {};
    }

    std::vector<Shading> shadings_;
    std::vector<Pipeline> pipelines_; ///< In the same order.
    bool prepared_ = false;
};

} // namespace talus
