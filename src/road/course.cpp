#include "road/course.h"

#include "base/errors.h"

#include <bit>

namespace talus {
namespace {

constexpr double widest = 1e6;

Result<> checkBreadth(std::string_view name, double meters) {
    if (!(meters >= 0 && meters <= widest))
        return invalid("a road's ", name, " must be from 0 to ", widest, " m, but it is ", meters);
    return {};
}

} // namespace

Result<Course> Course::create(const Road& road, Space space) {
    TALUS_TRY(checkBreadth("width", road.width));
    TALUS_TRY(checkBreadth("falloff", road.falloff));
    Course course;
    course.road_ = road;
    Result<std::vector<Station>> stations = traceSpline(road.points, space, course.blur() / 2);
    TALUS_TRY(stations);
    course.stations_ = *std::move(stations);
    course.buildTree();

    // Fading is reckoned from ground that is out of reach, and around a tiny loop there is none.
    const DVec2 extent = course.tree_[1].high - course.tree_[1].low;
    course.closed_ = course.stations_.front().position == course.stations_.back().position &&
                     std::max(extent.x, extent.y) > 2 * course.margin();
    return course;
}

void Course::buildTree() {
    const std::size_t pieces = stations_.size() - 1;
    const std::size_t leaves = std::bit_ceil((pieces - 1) / leafPieces + 1);
    tree_.assign(2 * leaves, {DVec2(infinity), DVec2(-infinity)});
    for (std::size_t i = 0; i < pieces; ++i) {
        FlatBox& leaf = tree_[leaves + i / leafPieces];
        leaf = leaf.with(piece(i).box());
    }
    for (std::size_t node = leaves - 1; node > 0; --node)
        tree_[node] = tree_[2 * node].with(tree_[2 * node + 1]);
}

bool Course::enters(const FlatBox& box) const {
    return findLeaf(box, 1, [&](std::size_t leaf) {
        for (std::size_t i = leaf * leafPieces; i < endOf(leaf); ++i)
            if (piece(i).box().overlaps(box))
                return true;
        return false;
    });
}

bool Course::passes(const DVec2& place, double distance) const {
    return distance > 0 &&
           findLeaf(FlatBox{place, place}.grown(distance), 1, [&](std::size_t leaf) {
               for (std::size_t i = leaf * leafPieces; i < endOf(leaf); ++i) {
                   const DVec2 way = stations_[i + 1].position - stations_[i].position;
                   const DVec2 offset = place - stations_[i].position;
                   const double along = glm::dot(offset, way);
                   const DVec2 gap =
                       offset - way * (along > 0 ? std::min(along / glm::dot(way, way), 1.0) : 0);
                   if (glm::dot(gap, gap) < distance * distance)
                       return true;
               }
               return false;
           });
}

std::vector<FlatBox> Course::boxesNotIn(const Course* other) const {
    std::size_t first = 0;
    std::size_t end = stations_.size() - 1;
    if (other != nullptr && other->closed_ == closed_ && other->road_.width == road_.width &&
        other->road_.falloff == road_.falloff) {
        const std::vector<Station>& theirs = other->stations_;
        const std::size_t most = std::min(stations_.size(), theirs.size());
        std::size_t head = 0;
        while (head < most && stations_[head] == theirs[head])
            ++head;
        std::size_t tail = 0;
        while (head + tail < most && stations_[end - tail] == theirs[theirs.size() - 1 - tail])
            ++tail;
        if (head == stations_.size() && head == theirs.size())
            return {};
        first = std::max<std::size_t>(head, 1) - 1;
        end -= std::max<std::size_t>(tail, 1) - 1;
    }
    std::vector<FlatBox> boxes;
    for (std::size_t i = first; i < end; ++i)
        boxes.push_back(piece(i).box().grown(margin()));
    return boxes;
}

std::size_t Course::bytes() const {
    return sizeof(Course) + std::span(road_.points).size_bytes() + stations().size_bytes() +
           std::span(tree_).size_bytes();
}

} // namespace talus
