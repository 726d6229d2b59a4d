import { lazy } from "@/lib/base/lazy";

export type LockMode = "shared" | "exclusive";
type Koffi = typeof import("koffi");
type TryLock = (descriptor: number, mode: LockMode) => boolean;

/**
 * Locks an open file unless another holds it. The kernel frees the lock when the file is closed or its holder dies.
 * The file must be open for reading, since Windows will not lock one that is only appended to.
 */
export function tryLock(descriptor: number, mode: LockMode): boolean {
  return systemCall()(descriptor, mode);
}

/** A command that only reads takes no lock, and is spared the native library. */
const systemCall = lazy(() => {
  const koffi = require("koffi") as Koffi;
  return process.platform === "win32" ? withLockFileEx(koffi) : withFlock(koffi);
});

/** flock(2) is also the lock that FCoP's Python tools take. */
function withFlock(koffi: Koffi): TryLock {
  const [SHARED, EXCLUSIVE, NON_BLOCKING] = [1, 2, 4];
  const flock = koffi.load(null).func("int flock(int, int)");
  return (descriptor, mode) => flock(descriptor, (mode === "shared" ? SHARED : EXCLUSIVE) | NON_BLOCKING) === 0;
}

/** Windows locks a range of bytes. This takes the first, which need not exist. */
function withLockFileEx(koffi: Koffi): TryLock {
  const [SHARED, FAIL_IMMEDIATELY, EXCLUSIVE] = [0, 1, 2];
  const OVERLAPPED_BYTES = 32;
  const getHandle = koffi.load(null).func("intptr_t uv_get_osfhandle(int)");
  const lockFileEx = koffi
    .load("kernel32.dll")
    .func("int __stdcall LockFileEx(intptr_t, uint32_t, uint32_t, uint32_t, uint32_t, void *)");
  return (descriptor, mode) => {
    const flags = (mode === "shared" ? SHARED : EXCLUSIVE) | FAIL_IMMEDIATELY;
    return lockFileEx(getHandle(descriptor), flags, 0, 1, 0, Buffer.alloc(OVERLAPPED_BYTES)) !== 0;
  };
}
