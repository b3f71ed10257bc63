#pragma once

#include "process/process.h"

#include <gmock/gmock.h>

#include <functional>

namespace talus::test {

/// Gives each test a folder of its own, in which programs run.
class ProgramTest : public ::testing::Test {
protected:
    ProgramTest();
    ~ProgramTest() override;

    const std::filesystem::path& folder() const { return folder_; }
    void writeFile(const std::string& name, std::string_view content) const;
    std::string readFile(const std::string& name) const;
    std::vector<std::string> fileNames() const;

    /// A square RAW file of floats, whose samples are one metre apart and centred on the origin.
    void writeHeights(const std::string& name, int samples,
                      const std::function<double(double x, double z)>& height) const;

    /// For SetUp: calls skipForLackOfGpu unless there is a Vulkan driver and the validation layer.
    static void requireGpu();

    /// An environment in which the Vulkan loader finds no driver.
    static std::vector<std::string> withoutDriver();

private:
    std::filesystem::path folder_;
};

::testing::AssertionResult succeeds(const Outcome& outcome);

/// Whether it ended with `status`, and a message that has `words`.
::testing::AssertionResult fails(const Outcome& outcome, int status, std::string_view words);

} // namespace talus::test
