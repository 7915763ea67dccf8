// Preloaded ahead of a Mesa shim, which accepts a wait on a timeline and never advances it. Here a timeline has reached
// the last point that was waited for.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/ioctl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

enum { DRM = 'd', CREATE = 0xBF, WAIT = 0xCA, QUERY = 0xCB, MAX_HANDLES = 1 << 24 };

// The first fields of the kernel's drm_syncobj_timeline_wait and drm_syncobj_timeline_array.
struct wait { uint32_t *handles; uint64_t *points; int64_t timeout; uint32_t count; };
struct query { uint32_t *handles; uint64_t *points; uint32_t count; };

static _Atomic uint64_t reached[MAX_HANDLES];
static _Atomic uint32_t last_handle;

static void advance(uint32_t handle, uint64_t point) {
    uint64_t old = reached[handle];
    while (old < point && !atomic_compare_exchange_weak(&reached[handle], &old, point)) {}
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    int (*shim)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
    int call = _IOC_TYPE(request) == DRM ? (int) _IOC_NR(request) : 0;

    if (call == QUERY) {
        struct query *query = argument;
        for (uint32_t i = 0; i < query->count; i++) query->points[i] = reached[query->handles[i]];
        return 0;
    }
    int status = shim(fd, request, argument);
    if (call == CREATE && status == 0) {
        // A shim may give every timeline the same handle.
        uint32_t handle = ++last_handle;
        if (handle == MAX_HANDLES) abort();
        *(uint32_t *) argument = handle;
    } else if (call == WAIT && status == 0) {
        struct wait *wait = argument;
        for (uint32_t i = 0; i < wait->count; i++) advance(wait->handles[i], wait->points[i]);
    }
    return status;
}
