#include "cli/commands.h"
#include "common/thread_pool.h"

int main(int argc, char** argv) {
    using namespace talus::examples;

    ThreadPool threads;
    const talus::Hooks hooks = threads.hooks();

    CommandLine program("talus", "Describes, queries, draws and converts terrain.");
    addInfoCommand(program, hooks);
    addQueryCommand(program, hooks);
    addRaycastCommand(program, hooks);
    addScatterCommand(program, hooks);
    addRenderCommand(program, hooks);
    addConvertCommand(program, hooks);
    return program.run(argc, argv);
}
