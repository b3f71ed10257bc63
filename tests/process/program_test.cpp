#include "process/program_test.h"

#include "common/failure.h"
#include "common/vulkan/device.h"
#include "support/pictures.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace talus::test {
namespace {

/// Empty if the machine can draw.
std::string whyNoGpu() {
    try {
        examples::withDevice({}, true, [](const examples::Device&) {});
        return {};
    } catch (const examples::Failure& failure) {
        return failure.what();
    }
}

::testing::AssertionResult verdict(bool asExpected, const Outcome& outcome) {
    return ::testing::AssertionResult(asExpected)
           << "its status is " << outcome.status << " and it says: " << outcome.errors;
}

} // namespace

ProgramTest::ProgramTest() {
    std::string name = std::filesystem::temp_directory_path() / "talus-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    folder_ = name;
}

ProgramTest::~ProgramTest() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void ProgramTest::writeFile(const std::string& name, std::string_view content) const {
    std::ofstream(folder_ / name, std::ios::binary) << content;
}

std::string ProgramTest::readFile(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
    return content.str();
}

std::vector<std::string> ProgramTest::fileNames() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
        names.push_back(entry.path().filename());
    }
    return names;
}

void ProgramTest::writeHeights(const std::string& name, int samples,
                               const std::function<double(double, double)>& height) const {
    const double half = (samples - 1) / 2.0;
    std::vector<float> heights;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            heights.push_back(static_cast<float>(height(column - half, row - half)));
        }
    }
    writeFile(name,
              {reinterpret_cast<const char*>(heights.data()), heights.size() * sizeof(float)});
}

void ProgramTest::requireGpu() {
    static const std::string reason = whyNoGpu();
    if (!reason.empty()) {
        skipForLackOfGpu(reason);
    }
}

std::vector<std::string> ProgramTest::withoutDriver() {
    return {"VK_ICD_FILENAMES=absent.json", "VK_DRIVER_FILES=absent.json"};
}

::testing::AssertionResult succeeds(const Outcome& outcome) {
    return verdict(outcome.status == 0, outcome);
}

::testing::AssertionResult fails(const Outcome& outcome, int status, std::string_view words) {
    return verdict(outcome.status == status && outcome.errors.find(words) != std::string::npos,
                   outcome);
}

} // namespace talus::test
