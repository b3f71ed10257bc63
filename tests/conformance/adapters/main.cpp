#include "conformance/adapters/adapters.h"

int main(int argc, char** argv) {
    return talus::test::runConformanceSuite(argc, argv, talus::test::TALUS_OPEN_ADAPTER);
}
