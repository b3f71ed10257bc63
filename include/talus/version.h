#pragma once

// The release that these headers belong to, for a host that uses later additions where it can.
// NOLINTBEGIN(modernize-macro-to-enum): #if must be able to read them.
#define TALUS_VERSION_MAJOR 1
#define TALUS_VERSION_MINOR 0
#define TALUS_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
