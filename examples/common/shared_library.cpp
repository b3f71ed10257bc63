#include "common/shared_library.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace talus::examples {

AnyFunction findInLibrary(const char* library, const char* function) {
#ifdef _WIN32
    const HMODULE handle = LoadLibraryA(library);
    const auto findSymbol = GetProcAddress;
#else
    void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    const auto findSymbol = dlsym;
#endif
    return handle != nullptr ? reinterpret_cast<AnyFunction>(findSymbol(handle, function))
                             : nullptr;
}

} // namespace talus::examples
