#include "host.h"

int main() {
    host::useBasics();
    host::useHeights();
    host::useSurfaces();
    host::useMeshes();
    host::useQueries();
    host::useEditing();
    host::useFoliage();
    host::useStreaming();
    host::useFiles();
    host::useOwnBackend();
    host::useVulkan();
    host::useOpenGl();
}
