#include "io/disk_file.h"

#include <cstddef>
#include <cstring>
#include <fcntl.h>
#include <io.h>
#include <string>
#include <vector>
#include <windows.h>

namespace talus::io {
namespace {

int errnoOf(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION: return EBUSY;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
    }
}

struct Opening {
    DWORD access = 0;
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    DWORD creation = OPEN_EXISTING;
    DWORD flags = FILE_ATTRIBUTE_NORMAL;
};

/// The C library's own functions would not let the file be renamed while it is open.
DiskFile openWith(const std::filesystem::path& path, const Opening& opening, const char* mode) {
    HANDLE handle = CreateFileW(path.c_str(), opening.access, opening.sharing, nullptr,
                                opening.creation, opening.flags, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = errnoOf(GetLastError());
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
        return nullptr;
    }
    DiskFile file(_fdopen(descriptor, mode));
    if (!file) {
        _close(descriptor);
    }
    return file;
}

/// In one step, even over an open file. It takes Windows 10 and NTFS.
bool renameAsPosixDoes(std::FILE* file, const std::filesystem::path& to) {
    // FILE_RENAME_INFO and FileRenameInfoEx, which the headers hide from a build for older systems.
    struct Request {
        DWORD flags;
        HANDLE folder;
        DWORD nameBytes;
        WCHAR name[1];
    };
    constexpr int renameInfoEx = 22;
    constexpr DWORD replaceIfExists = 1;
    constexpr DWORD posixSemantics = 2;

    std::error_code error;
    const std::wstring name = std::filesystem::absolute(to, error).make_preferred().native();
    const auto nameBytes = static_cast<DWORD>(name.size() * sizeof(WCHAR));
    const Request request{replaceIfExists | posixSemantics, nullptr, nameBytes, {}};
    std::vector<std::byte> bytes(sizeof request + nameBytes);
    std::memcpy(bytes.data(), &request, offsetof(Request, name));
    std::memcpy(bytes.data() + offsetof(Request, name), name.data(), nameBytes);
    return !error &&
           SetFileInformationByHandle(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))),
                                      static_cast<FILE_INFO_BY_HANDLE_CLASS>(renameInfoEx),
                                      bytes.data(), static_cast<DWORD>(bytes.size())) != 0;
}

/// Elsewhere an open file can be renamed, but not replaced. It goes when its last reader does.
DWORD renameAfterMovingAside(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::wstring aside;
    for (int number = 0;; ++number) {
        aside = from.native() + L"." + std::to_wstring(number);
        if (MoveFileExW(to.c_str(), aside.c_str(), 0) != 0) {
            break;
        }
        // An earlier file that is still read has that name, and may refuse all access.
        const DWORD cause = GetLastError();
        if (GetFileAttributesW(aside.c_str()) == INVALID_FILE_ATTRIBUTES &&
            GetLastError() != ERROR_ACCESS_DENIED) {
            return cause;
        }
        if (constexpr int mostAside = 1000; number == mostAside) {
            return cause;
        }
    }
    if (MoveFileExW(from.c_str(), to.c_str(), 0) == 0) {
        const DWORD cause = GetLastError();
        MoveFileExW(aside.c_str(), to.c_str(), 0);
        return cause;
    }
    DeleteFileW(aside.c_str());
    return ERROR_SUCCESS;
}

} // namespace

DiskFile openToRead(const std::filesystem::path& path) {
    return openWith(path, {.access = GENERIC_READ}, "rb");
}

DiskFile openToWrite(const std::filesystem::path& path) {
    return openWith(path, {.access = GENERIC_WRITE}, "wb");
}

DiskFile openAlone(const std::filesystem::path& path) {
    return openWith(path,
                    {.access = GENERIC_WRITE | DELETE,
                     .sharing = FILE_SHARE_READ | FILE_SHARE_DELETE,
                     .creation = CREATE_ALWAYS},
                    "wb");
}

DiskFile openTemporary(const std::filesystem::path& path) {
    return openWith(path,
                    {.access = GENERIC_READ | GENERIC_WRITE,
                     .creation = CREATE_NEW,
                     .flags = FILE_FLAG_DELETE_ON_CLOSE},
                    "w+b");
}

bool seek(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool reachDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

bool renameOver(std::FILE* file, const std::filesystem::path& from,
                const std::filesystem::path& to) {
    if (renameAsPosixDoes(file, to) ||
        MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) {
        return true;
    }
    DWORD cause = GetLastError();
    // A missing file has every attribute.
    if ((GetFileAttributesW(to.c_str()) & FILE_ATTRIBUTE_READONLY) == 0) {
        cause = renameAfterMovingAside(from, to);
    }
    errno = errnoOf(cause);
    return cause == ERROR_SUCCESS;
}

} // namespace talus::io
