#include "timing/memory_system.h"

namespace ascsim::timing {
namespace {

double gbPerSecond(const Soc& soc) { return model::memoryGbPerSecond * static_cast<double>(soc.memoryBytes >> 35); }

constexpr double blend(double onHit, double onMiss, double missShare) { return onHit + (onMiss - onHit) * missShare; }

}  // namespace

double Calendar::book(double start, double cycles) {
    busy_ += cycles;
    for (auto number = static_cast<int64_t>(start / periodCycles);; ++number) {
        Period& period = periods_[number % periods_.size()];
        if (period.number != static_cast<uint64_t>(number)) period = {static_cast<uint64_t>(number), 0};
        const double begin = static_cast<double>(number) * periodCycles;
        const double from = std::max(start, begin + period.booked);
        const double taken = std::min(cycles, begin + periodCycles - from);
        period.booked += taken;
        cycles -= taken;
        if (cycles <= 0) return from + taken;
    }
}

MemorySystem::MemorySystem(const Soc& soc)
    : soc_(soc),
      memoryCyclesPerByte_(soc.clockMhz / (gbPerSecond(soc) * 1000)),
      l2CyclesPerByte_(1 / (model::l2RatePerCubeCore * soc.cubeCores)),
      l2_(soc.l2Bytes) {}

MemorySystem::Times MemorySystem::move(const Transfer& transfer, const Strides& strides, Pipe pipe, uint16_t core,
                                       double start) {
    const L2::Visit visit = l2_.visit(transfer, strides);
    const uint64_t bursts = uint64_t{strides.runs} * strides.rows;
    const double missShare = transfer.uncached ? 1
                             : transfer.write  ? 0
                             : visit.missedSectors == 0
                                 ? 0
                                 : static_cast<double>(visit.missedSectors) / static_cast<double>(visit.sectors);
    const auto wanted = static_cast<double>(transfer.run * bursts);
    (transfer.write ? traffic_.writtenBytes : traffic_.readBytes) += wanted;
    if (!transfer.write) traffic_.hitBytes += wanted * (1 - missShare);

    // A burst moves whole sectors, and is slower by the share of granules that it touches without need.
    const uint64_t needed = ceilDiv(transfer.run, model::granuleBytes) * bursts;
    double excess = visit.granules == needed ? 1 : static_cast<double>(visit.granules) / static_cast<double>(needed);
    const double weight = transfer.uncached && transfer.run <= model::sectorBytes ? model::uncachedSector : 1;
    const double bytes = static_cast<double>(roundUp(transfer.run, model::sectorBytes) * bursts) * excess * weight;

    double own = 0;
    double latency = 0;
    double contended = 0;
    Reader* reader = nullptr;
    if (transfer.write) {
        own = bytes * (pipe == Pipe::Fix ? 1 / model::fixpipeRate : 1 / model::writeRate);
        latency = pipe == Pipe::Fix ? model::fixpipeLatency : model::writeLatency;
    } else {
        const double hitRate = transfer.toNz ? model::nzRate : model::l2ReadRate;
        own = bytes * blend(1 / hitRate, 1 / model::memoryReadRate, missShare);
        latency = blend(model::l2Latency, model::memoryLatency, missShare);
        const uint64_t granule = transfer.address / model::granuleBytes;
        reader = &readers_[(granule * 0x9E3779B97F4A7C15 >> 40) % readers_.size()];
        if (reader->granule == granule && reader->core != core && reader->until > start)
            contended = model::sharedGranuleBytes * static_cast<double>(visit.granules);
        *reader = {granule, 0, core};
    }
    if (transfer.toNz) {
        own = std::max(
            own, static_cast<double>(bursts) * weight * blend(model::nzRowFromL2, model::nzRowFromMemory, missShare));
        if ((transfer.address | strides.runStride) % blockBytes != 0 && wanted / model::nzUnalignedRate > own) {
            excess *= wanted / model::nzUnalignedRate / own;
            own = wanted / model::nzUnalignedRate;
        }
    }

    double free = start + std::max(own, model::copyInterval);
    const double missed = bytes * missShare;
    // A miss holds its port for as long as the memory takes, so hits do not hide behind it.
    free = std::max(free, l2Ports_.book(start, (bytes + contended) * (1 - missShare) * l2CyclesPerByte_ +
                                                   missed * memoryCyclesPerByte_));
    const double fromMemory = missed + std::min(missed, model::memoryCopyOverhead) + contended * missShare +
                              visit.writtenBack * model::writeBackWeight;
    if (fromMemory > 0) free = std::max(free, memory_.book(start, fromMemory * memoryCyclesPerByte_));
    if (reader != nullptr) reader->until = free + latency;
    return {free, free + latency, excess == 1 ? 0 : 1 - 1 / excess};
}

Traffic MemorySystem::traffic() const {
    Traffic result = traffic_;
    result.memoryBusyUs = memory_.busy() / soc_.clockMhz;
    result.l2BusyUs = l2Ports_.busy() / soc_.clockMhz;
    result.memoryGbPerSecond = gbPerSecond(soc_);
    result.l2GbPerSecond = soc_.clockMhz / l2CyclesPerByte_ / 1000;
    return result;
}

}  // namespace ascsim::timing
