#pragma once

#include "process/program_test.h"

#include <cstdlib>
#include <iterator>
#include <sstream>

namespace talus::test {

/// The plane in ramp.r32, which reaches from -16 to 16 in x and z.
inline double ramp(double x, double z) {
    return 10 + 0.5 * x - 0.25 * z;
}

/// Starts with ramp.r32, and with ramp.toml, which gives it one plain layer.
class Cli : public ProgramTest {
protected:
    Cli() {
        writeHeights("ramp.r32", 33, ramp);
        writeFile("ramp.toml", "[[terrain]]\nheightmap = 'ramp.r32'\n"
                               "[[terrain.layer]]\ntint = [0.8, 0.2, 0.05]\n");
    }

    Outcome talus(const std::string& arguments, std::string_view input = {},
                  const std::vector<std::string>& environment = {}) const {
        Process process(folder(), TALUS_PROGRAM, arguments, environment);
        process.write(input);
        return process.finish();
    }

    /// What a command prints. It must succeed.
    std::string outputOf(const std::string& arguments, std::string_view input = {}) const {
        const Outcome outcome = talus(arguments, input);
        EXPECT_TRUE(succeeds(outcome)) << arguments;
        return outcome.output;
    }
};

inline std::vector<double> numbersIn(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<double>(stream), {}};
}

/// The number after the first "key" in some JSON.
inline double numberAt(const std::string& json, const std::string& key) {
    const std::size_t found = json.find('"' + key + "\": ");
    if (found == std::string::npos) {
        throw std::runtime_error("no " + key + " in " + json);
    }
    return std::strtod(&json[found + key.size() + 4], nullptr);
}

} // namespace talus::test
