// A terrain's height modifiers.

#include "terrain/terrain_state.h"

namespace talus {
namespace {

Error unknownModifier() {
    return invalid("the modifier is not on this terrain: it was removed, or belongs to another");
}

} // namespace

Result<ModifierId> Terrain::addModifier(const HeightModifier& modifier) {
    TALUS_TRY(checkModifier(modifier));
    if (data_->modifiers.full())
        return overLimit("a terrain can be given at most 2^30 modifiers in all its life");
    ModifierId id;
    TALUS_TRY(changeState(data_, [&](TerrainState& state) {
        id = state.modifiers.add(modifier);
        state.modifierSums.add(modifier, *state.hooks);
        state.compose(state.modifierSums.samplesUnder(modifier));
        return Result<>();
    }));
    return id;
}

Result<> Terrain::setModifier(const ModifierId& id, const HeightModifier& modifier) {
    const HeightModifier* old = data_->modifiers.find(id);
    if (old == nullptr)
        return unknownModifier();
    TALUS_TRY(checkModifier(modifier));
    return changeState(data_, [&](TerrainState& state) {
        state.modifiers.set(id, modifier);
        state.modifierSums.remove(*old, *state.hooks);
        state.modifierSums.add(modifier, *state.hooks);
        const Rect from = state.modifierSums.samplesUnder(*old);
        const Rect to = state.modifierSums.samplesUnder(modifier);
        if (isEmpty(intersection(from, to))) {
            state.compose(from);
            state.compose(to);
        } else {
            state.compose(enclosing(from, to));
        }
        return Result<>();
    });
}

Result<> Terrain::removeModifier(const ModifierId& id) {
    const HeightModifier* old = data_->modifiers.find(id);
    if (old == nullptr)
        return unknownModifier();
    return changeState(data_, [&](TerrainState& state) {
        state.modifiers.remove(id);
        state.modifierSums.remove(*old, *state.hooks);
        state.compose(state.modifierSums.samplesUnder(*old));
        return Result<>();
    });
}

std::optional<HeightModifier> Terrain::modifier(const ModifierId& id) const {
    const HeightModifier* found = data_->modifiers.find(id);
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::vector<ModifierId> Terrain::modifiers() const {
    std::vector<ModifierId> ids;
    data_->modifiers.forEach([&](const auto& entry) { ids.push_back(entry.handle); });
    return ids;
}

} // namespace talus
