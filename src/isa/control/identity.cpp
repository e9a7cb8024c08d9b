// What a running kernel knows about itself.
#include "ascsim/abi/launch.h"
#include "machine/core.h"

namespace ascsim {

const KernelType ascsimUsesNoCube{}, ascsimUsesOnlyCube{1, 0}, ascsimUsesCubeAndVector{1, 2};

const CoreIdentity& coreIdentity() { return Core::current().identity(); }

void enterKernel(const KernelTraits& traits) {
    Core& core = Core::current();
    // A kernel may call another as a plain function.
    if (core.declaredTraits) return;
    core.declaredTraits = traits;
    const KernelTraits& assumed = core.context().traits;
    const bool sameType = !traits.type.declared() || traits.type == assumed.type;
    if (!sameType || traits.autoSync != assumed.autoSync || traits.hasCubeModule != assumed.hasCubeModule ||
        std::string_view(traits.name) != assumed.name) {
        core.stop(CoreState::Relaunch);
    }
}

}  // namespace ascsim
