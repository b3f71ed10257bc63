#pragma once

#include "state.h"

#include <talus/pipeline_set.h>

namespace talus::opengl {

/// What stands behind a Pass: its state, and a program for each shading that it has met.
class Programs {
public:
    static Result<std::shared_ptr<Programs>> create(std::shared_ptr<const Context> gl,
                                                    const PassDesc& desc);

    const Context& context() const { return *gl_; }
    const PassDesc& desc() const { return desc_; }

    /// The host's state, with what is the same for all of the pass's draws.
    DrawState stateFrom(const DrawState& host, DepthRange depth) const;

    Result<> prepare(std::vector<Shading> shadings);
    Result<GLuint> get(Shading shading);

private:
    Result<Object> link(const Shading& shading) const;

    std::shared_ptr<const Context> gl_;
    PassDesc desc_;
    std::array<std::string, 2> vertexShaders_; ///< By Program.
    std::string fragmentShader_;
    PipelineSet<Object> programs_;
};

} // namespace talus::opengl
