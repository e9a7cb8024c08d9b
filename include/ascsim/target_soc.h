// Included by force where a project's build names its chip. The library models that one unless ASCSIM_SOC is set.
#pragma once

#define ASCSIM_QUOTED(name) #name
#define ASCSIM_NAME_OF(name) ASCSIM_QUOTED(name)

#ifdef __cplusplus
extern "C" __attribute__((weak, visibility("default"))) const char ascsimTargetSoc[] =
    ASCSIM_NAME_OF(ASCSIM_TARGET_SOC);
#endif
