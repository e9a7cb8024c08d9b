// Compiles Ascend C sources and links programs, with the host compiler.
#pragma once

#include "driver/build_request.h"
#include "driver/rewriter.h"
#include "driver/toolchain.h"

namespace ascsim {

class Compiler {
public:
    Compiler(Toolchain toolchain, BuildRequest request)
        : toolchain_(std::move(toolchain)), request_(std::move(request)) {}

    // Returns the files that the source was read from.
    std::vector<std::filesystem::path> compile(const std::filesystem::path& source,
                                               const std::filesystem::path& object) const;
    void link(const std::vector<std::filesystem::path>& objects, const std::filesystem::path& program) const;

    // Everything but the files themselves that an object depends on.
    Command compileIdentity() const;
    const BuildRequest& request() const { return request_; }

private:
    // The source as built for one kind of core. Returns what the rewriter found in it.
    Rewritten compileModule(const std::filesystem::path& source, bool forCube, const std::filesystem::path& object,
                            const ScratchFolder& scratch, std::vector<std::filesystem::path>& inputs) const;
    Command compilerCommand() const;

    Toolchain toolchain_;
    BuildRequest request_;
};

}  // namespace ascsim
