// Preloaded into retell, this makes the disk fail under SQLite.
//
// FAULT_CALL is "write" or "sync", and FAULT_AT counts those calls from 1. From that one on, each
// fails: a write as on a full disk, a sync as on a broken one. A failed sync also stops files from
// being cut or removed, so what was written before it stays, as a commit that failed but was saved.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int calls, broken;

static int fails(const char *call, int cause) {
	if (strcmp(call, getenv("FAULT_CALL")) == 0 && ++calls >= atoi(getenv("FAULT_AT"))) {
		broken = cause == EIO;
		errno = cause;
		return 1;
	}
	errno = EIO;
	return broken;
}

#define REAL(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t at) {
	return fails("write", ENOSPC) ? -1 : REAL(pwrite64)(fd, data, size, at);
}

ssize_t pwrite(int fd, const void *data, size_t size, off_t at) { return pwrite64(fd, data, size, at); }
int fsync(int fd) { return fails("sync", EIO) ? -1 : REAL(fsync)(fd); }
int fdatasync(int fd) { return fails("sync", EIO) ? -1 : REAL(fdatasync)(fd); }
int ftruncate64(int fd, off64_t size) { return fails("cut", EIO) ? -1 : REAL(ftruncate64)(fd, size); }
int unlink(const char *path) { return fails("remove", EIO) ? -1 : REAL(unlink)(path); }
