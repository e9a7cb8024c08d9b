#include "check/checker.h"
#include "check/host_transfers.h"
namespace ascsim {
std::unique_ptr<LaunchObserver> makeChecker(const LaunchContext&) { return nullptr; }
std::vector<Diagnostic> checkHostCopy(const TransferSide&, const TransferSide&, const Call&) { return {}; }
}  // namespace ascsim
