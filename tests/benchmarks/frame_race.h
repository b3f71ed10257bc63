#pragma once

#include "benchmarks/context.h"
#include "benchmarks/figures.h"
#include "common/failure.h"
#include "common/picture.h"

#include <iostream>

namespace talus::bench {

/// One side of a comparison, with a renderer of its own: the Offscreen of either API.
template <class Offscreen>
class Side {
public:
    /// The terrain and the frame's settings are copied.
    Side(std::unique_ptr<Offscreen> offscreen, Terrain terrain, const Frame& frame = {},
         float cellPixels = View().cellPixels)
        : offscreen_(std::move(offscreen)),
          terrain_(std::move(terrain)),
          view_{.cellPixels = cellPixels},
          frame_(frame) {
        frame_.terrains = {&terrain_, 1};
        frame_.views = {&view_, 1};
    }

    /// Uploads all that the view needs, and compiles the pipeline.
    examples::Picture prepare(const examples::Viewpoint& viewpoint) {
        view_.camera = perspectiveCamera(viewpoint, frameSize);
        frame_.origin = viewpoint.eye;
        examples::Picture picture = examples::orThrow(offscreen_->renderSettled(
            frame_, {.readColor = true, .readDepth = true, .betweenUploads = betweenUploads}));
        timeFrame(); // Pictures that are not read have a target of their own.
        return picture;
    }

    /// From the upload to the end of drawing.
    double timeFrame() {
        return millisecondsFor([&] { examples::orThrow(offscreen_->render(frame_)); });
    }

    const ViewStatistics& drawn() const { return offscreen_->statistics().views[0]; }

    std::function<void(const FrameStatistics&)> betweenUploads{}; ///< While it prepares.

private:
    std::unique_ptr<Offscreen> offscreen_;
    Terrain terrain_;
    View view_;
    Frame frame_;
};

/// How alike two sides must be.
enum class Likeness {
    Foreground, ///< One has further ground behind that of the other.
    Look,       ///< Their geometry may differ, which moves small features by a few pixels.
    Shading,    ///< Likewise, and different shaders light them.
    Exact,      ///< The same draw calls, and the same pixels but for a driver's rounding.
};

/// Throws unless the pictures are alike.
void requireSamePicture(const examples::Picture& a, const examples::Picture& b, Likeness likeness);

/// Times both sides in turns from each viewpoint, and gives the worse ratio.
template <class Ours, class Peer>
Figures compare(Context& context, Side<Ours>& ours, Side<Peer>& peer, int rounds,
                Likeness likeness = Likeness::Look) {
    std::optional<Figures> worst;
    for (const examples::Viewpoint& viewpoint : context.workload().viewpoints()) {
        requireSamePicture(ours.prepare(viewpoint), peer.prepare(viewpoint), likeness);
        if (likeness == Likeness::Exact && ours.drawn().drawCalls != peer.drawn().drawCalls)
            throw examples::Failure("the two sides make different draw calls");
        std::vector<double> ourTimes;
        std::vector<double> peerTimes;
        for (int round = 0; round < rounds; ++round) {
            ourTimes.push_back(ours.timeFrame());
            peerTimes.push_back(peer.timeFrame());
        }
        const Figures figures{median(ourTimes), median(peerTimes), "ms"};
        std::cerr << "  " << figures.ours << " ms for " << ours.drawn().triangles
                  << " triangles, against " << *figures.peer << " ms for " << peer.drawn().triangles
                  << '\n';
        if (!worst || figures.ratio() < worst->ratio())
            worst = figures;
    }
    return *worst;
}

} // namespace talus::bench
