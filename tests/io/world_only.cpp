// A game that reads worlds and nothing else. It is linked with zstd as its only library for files.

#include <talus/io/world.h>
#include <talus/query.h>

int main(int argc, char** argv) {
    const talus::Result<talus::io::World> world = talus::io::loadWorld(argc > 1 ? argv[1] : "");
    return world && talus::heightAt(world->scene.terrains[0], {0, 0, 0}) ? 0 : 1;
}
