"""Usage: folding-disk.py BACKING MOUNT

Shows the folder BACKING at MOUNT as a Mac's disk would: a name keeps its spelling, and is found in
any letter case and Unicode form. It is in Python because Debian packages FUSE for it, and not for Node.
"""

import os
import sys
import unicodedata

from fusepy import FUSE, Operations

BACKING, MOUNT = sys.argv[1:]


def fold(name):
    return unicodedata.normalize("NFC", name).lower()


def locate(path):
    place = BACKING
    for name in filter(None, path.split("/")):
        if not os.path.lexists(f"{place}/{name}") and os.path.isdir(place):
            name = next((other for other in os.listdir(place) if fold(other) == fold(name)), name)
        place = f"{place}/{name}"
    return place


def on_path(call):
    return lambda self, path, *rest: call(locate(path), *rest)


class FoldingDisk(Operations):
    chmod = on_path(os.chmod)
    chown = on_path(os.lchown)
    mkdir = on_path(os.mkdir)
    mknod = on_path(os.mknod)
    open = on_path(os.open)
    readlink = on_path(os.readlink)
    rmdir = on_path(os.rmdir)
    unlink = on_path(os.unlink)
    utimens = on_path(lambda place, times: os.utime(place, times, follow_symlinks=False))
    create = on_path(lambda place, mode: os.open(place, os.O_RDWR | os.O_CREAT, mode))
    readdir = on_path(lambda place, _: [".", "..", *os.listdir(place)])
    symlink = on_path(lambda place, target: os.symlink(target, place))
    link = on_path(lambda place, source: os.link(locate(source), place))
    truncate = on_path(lambda place, length, *_: os.truncate(place, length))

    def getattr(self, path, file=None):
        stats = os.lstat(locate(path))
        fields = ("mode", "ino", "nlink", "uid", "gid", "size", "blocks", "atime", "mtime", "ctime")
        return {f"st_{field}": getattr(stats, f"st_{field}") for field in fields}

    def statfs(self, path):
        stats = os.statvfs(BACKING)
        fields = ("bsize", "frsize", "blocks", "bfree", "bavail", "namemax")
        return {f"f_{field}": getattr(stats, f"f_{field}") for field in fields}

    def read(self, path, size, offset, file):
        return os.pread(file, size, offset)

    def write(self, path, data, offset, file):
        return os.pwrite(file, data, offset)

    def release(self, path, file):
        os.close(file)

    def rename(self, old, new):
        source, target = locate(old), locate(new)
        if source == target:
            target = f"{os.path.dirname(target)}/{os.path.basename(new)}"
        os.rename(source, target)


os.umask(0)
NO_CACHE = {"attr_timeout": 0, "entry_timeout": 0, "negative_timeout": 0}
FUSE(FoldingDisk(), MOUNT, foreground=True, nothreads=True, use_ino=True, **NO_CACHE)
