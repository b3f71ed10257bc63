#include "peers/ray_sets.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <random>

namespace talus::test {
namespace {

/// Draws places over a square of ground.
class Surveyor {
public:
    Surveyor(const TerrainSet& ground, double width) : ground_(ground), width_(width) {}

    double between(double low, double high) {
        return std::uniform_real_distribution(low, high)(random_);
    }

    double scaled(double meters) const { return meters * width_ / 4096; }

    DVec3 anyPlace() {
        const double x = between(-width_ / 2, width_ / 2);
        return {x, 0, between(-width_ / 2, width_ / 2)};
    }

    DVec3 anyBearing() {
        const double azimuth = glm::radians(between(0, 360));
        return {std::cos(azimuth), 0, std::sin(azimuth)};
    }

    bool isInside(const DVec3& place) const {
        return std::max(std::abs(place.x), std::abs(place.z)) < width_ / 2;
    }

    DVec3 above(const DVec3& place, double meters) const {
        return {place.x, heightAt(ground_, place).value + scaled(meters), place.z};
    }

private:
    TerrainSet ground_;
    double width_;
    std::mt19937_64 random_;
};

} // namespace

std::vector<Ray> verticalRays(const TerrainSet& ground, double width, std::size_t count) {
    Surveyor surveyor(ground, width);
    std::vector<Ray> rays(count);
    for (Ray& ray : rays)
        ray = {surveyor.above(surveyor.anyPlace(), 300), {0, -1, 0}};
    return rays;
}

std::vector<Ray> pickingRays(const TerrainSet& ground, double width, std::size_t count) {
    Surveyor surveyor(ground, width);
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        const DVec3 place = surveyor.anyPlace();
        const double dip = glm::radians(surveyor.between(5, 45));
        ray.origin = surveyor.above(place, surveyor.between(50, 300));
        ray.direction = std::cos(dip) * surveyor.anyBearing() - DVec3(0, std::sin(dip), 0);
    }
    return rays;
}

std::vector<Ray> sightRays(const TerrainSet& ground, double width, std::size_t count) {
    Surveyor surveyor(ground, width);
    std::vector<Ray> rays;
    while (rays.size() < count) {
        const DVec3 from = surveyor.anyPlace();
        const double apart = surveyor.scaled(surveyor.between(100, 2000));
        const DVec3 to = from + apart * surveyor.anyBearing();
        if (surveyor.isInside(to))
            rays.push_back(Ray::between(surveyor.above(from, 2), surveyor.above(to, 2)));
    }
    return rays;
}

} // namespace talus::test
