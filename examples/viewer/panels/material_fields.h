#pragma once

// Fields that layers, meshes and foliage share.

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace talus::examples {

/// Changes one part of the document, now or when a file has been read. If the part is gone by then,
/// it does nothing.
template <class Part>
using Apply = std::function<void(const std::function<void(Part&)>& change)>;

/// The same for a member of that part.
template <class Part, class Member>
Apply<Member> narrowed(const Apply<Part>& apply, Member Part::* member) {
    return [=](const std::function<void(Member&)>& change) {
        apply([&](Part& part) { change(part.*member); });
    };
}

/// Lets `edit` declare fields for a copy, and applies that if it has changed.
template <class Part, class Edit>
void editCopy(const Part& part, const Apply<Part>& apply, const Edit& edit) {
    Part copy = part;
    edit(copy);
    if (copy != part) {
        apply([&](Part& changed) { changed = copy; });
    }
}

/// Calls showRow(index) for each, in a box that scrolls once there are many.
void showList(const char* name, std::size_t count, const std::function<void(std::size_t)>& showRow);
/// A row of a list, with a thumbnail of the material. True if it is clicked.
bool showListRow(const Panel& panel, const std::string& label, const Material& material,
                 bool isChosen);

void showMaterial(const Panel& panel, const Material& material, const Apply<Material>& apply);
void editTiling(Tiling& tiling);
void showMeshLayers(const Panel& panel, const TriangleMesh& mesh, std::span<const MeshLayer> layers,
                    const std::function<Apply<MeshLayer>(std::size_t slot)>& applyTo);
void showMask(const Panel& panel, const char* label, const Mask& mask, const Apply<Mask>& apply);

} // namespace talus::examples
