#pragma once

// Private to Talus. The CMake targets define TALUS_SHARED for shared builds, and TALUS_BUILDING_*
// while compiling.
#if !defined(TALUS_SHARED)
#define TALUS_EXPORT
#define TALUS_IMPORT
#elif defined(_WIN32)
#define TALUS_EXPORT __declspec(dllexport)
#define TALUS_IMPORT __declspec(dllimport)
#else
#define TALUS_EXPORT __attribute__((visibility("default")))
#define TALUS_IMPORT __attribute__((visibility("default")))
#endif

#ifdef TALUS_BUILDING_CORE
#define TALUS_API TALUS_EXPORT
#else
#define TALUS_API TALUS_IMPORT
#endif

#ifdef TALUS_BUILDING_IO
#define TALUS_IO_API TALUS_EXPORT
#else
#define TALUS_IO_API TALUS_IMPORT
#endif

#ifdef TALUS_BUILDING_OPENGL
#define TALUS_OPENGL_API TALUS_EXPORT
#else
#define TALUS_OPENGL_API TALUS_IMPORT
#endif

#ifdef TALUS_BUILDING_VULKAN
#define TALUS_VULKAN_API TALUS_EXPORT
#else
#define TALUS_VULKAN_API TALUS_IMPORT
#endif
