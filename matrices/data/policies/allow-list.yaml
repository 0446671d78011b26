# What `harden` lets a guest ask of the kernel: the calls of compilers, interpreters, shells and test
# runners. It leaves out the calls that administer a machine, look into other processes or are obsolete.
schema: 1
general:
  # Descriptors.
  - names: [read, readv, pread64, preadv, preadv2, write, writev, pwrite64, pwritev, pwritev2, lseek, close,
      close_range, dup, dup2, dup3, pipe, pipe2, fcntl, flock, ioctl, sendfile, splice, tee, copy_file_range]
  # Files and folders.
  - names: [open, openat, openat2, creat, stat, fstat, lstat, newfstatat, statx, statfs, fstatfs, access, faccessat,
      faccessat2, getdents, getdents64, getcwd, chdir, fchdir, mkdir, mkdirat, rmdir, mknod, mknodat, link, linkat,
      symlink, symlinkat, readlink, readlinkat, unlink, unlinkat, rename, renameat, renameat2, truncate, ftruncate,
      fallocate, fadvise64, readahead, fsync, fdatasync, sync, syncfs, sync_file_range, umask, chmod, fchmod,
      fchmodat, fchmodat2, chown, fchown, lchown, fchownat, utime, utimes, utimensat, futimesat, getxattr,
      lgetxattr, fgetxattr, setxattr, lsetxattr, fsetxattr, listxattr, llistxattr, flistxattr, removexattr,
      lremovexattr, fremovexattr]
  # Memory.
  - names: [brk, mmap, munmap, mremap, mprotect, madvise, msync, mincore, mlock, mlock2, munlock, mlockall,
      munlockall, membarrier, memfd_create, pkey_alloc, pkey_free, pkey_mprotect, map_shadow_stack, mseal]
  # Processes and threads.
  - names: [fork, vfork, execve, execveat, exit, exit_group, wait4, waitid, pidfd_open, getpid, getppid, gettid,
      getpgid, getpgrp, setpgid, getsid, setsid, arch_prctl, prctl, set_tid_address, set_robust_list, rseq, futex,
      getrlimit, setrlimit, prlimit64, getrusage, times, getpriority, setpriority, ioprio_get, ioprio_set, getcpu,
      sched_yield, sched_getaffinity, sched_setaffinity, sched_getparam, sched_setparam, sched_getscheduler,
      sched_setscheduler, sched_getattr, sched_get_priority_max, sched_get_priority_min]
  # clone without any of the seven flags that make a namespace.
  - {names: [clone], args: [{index: 0, op: SCMP_CMP_MASKED_EQ, value: 2114060288, valueTwo: 0}]}
  # personality, to ask and to be plain Linux.
  - {names: [personality], args: [{index: 0, op: SCMP_CMP_EQ, value: 0}]}
  - {names: [personality], args: [{index: 0, op: SCMP_CMP_EQ, value: 4294967295}]}
  # Identity, and giving up rights.
  - names: [getuid, geteuid, getresuid, getgid, getegid, getresgid, getgroups, setuid, setreuid, setresuid, setfsuid,
      setgid, setregid, setresgid, setfsgid, setgroups, capget, capset, seccomp, landlock_create_ruleset,
      landlock_add_rule, landlock_restrict_self]
  # Signals.
  - names: [rt_sigaction, rt_sigprocmask, rt_sigreturn, rt_sigpending, rt_sigsuspend, rt_sigtimedwait,
      rt_sigqueueinfo, rt_tgsigqueueinfo, sigaltstack, signalfd, signalfd4, kill, tkill, tgkill, pidfd_send_signal,
      pause, restart_syscall]
  # Time, and waiting.
  - names: [time, gettimeofday, clock_gettime, clock_getres, clock_nanosleep, nanosleep, alarm, setitimer,
      timer_create, timer_settime, timer_gettime, timer_getoverrun, timer_delete, timerfd_create, timerfd_settime,
      timerfd_gettime, poll, ppoll, select, pselect6, epoll_create, epoll_create1, epoll_ctl, epoll_wait,
      epoll_pwait, epoll_pwait2, eventfd, eventfd2, inotify_init, inotify_init1, inotify_add_watch, inotify_rm_watch]
  # Sockets: unix, IPv4, IPv6, and netlink for addresses and routes.
  - names: [bind, listen, accept, accept4, connect, shutdown, getsockname, getpeername, getsockopt, setsockopt,
      sendto, sendmsg, sendmmsg, recvfrom, recvmsg, recvmmsg]
  - {names: [socket, socketpair], args: [{index: 0, op: SCMP_CMP_EQ, value: 1}]}
  - {names: [socket], args: [{index: 0, op: SCMP_CMP_EQ, value: 2}]}
  - {names: [socket], args: [{index: 0, op: SCMP_CMP_EQ, value: 10}]}
  - {names: [socket], args: [{index: 0, op: SCMP_CMP_EQ, value: 16}, {index: 2, op: SCMP_CMP_EQ, value: 0}]}
  # System V shared memory and semaphores, which databases use.
  - names: [shmget, shmat, shmdt, shmctl, semget, semop, semtimedop, semctl]
  - names: [uname, sysinfo, getrandom]

# What `--tight` keeps although the trace did not show it.
always:
  # strace counts only the calls that return, and no signal may have come.
  - names: [exit, exit_group, rt_sigreturn, restart_syscall]
  # Engines make these after they have installed the filter.
  - names: [execve, openat, read, write, close, close_range, fcntl, fstatfs, getdents64, getpid, getppid, gettid,
      futex, epoll_ctl, epoll_pwait, nanosleep, sched_yield, sigaltstack, tgkill, rt_sigaction, rt_sigprocmask, wait4]
  # The cells need these to reach their verdicts.
  - names: [readlink, fstat, statfs, faccessat2, getcwd, chdir, mkdir, rmdir, prctl, capget, capset, geteuid, getegid,
      getuid, getsid, setsid, kill, poll, rt_sigqueueinfo, rt_sigtimedwait, uname, sysinfo, access]
  # And these, which do nothing unless the workloads were seen to make a socket.
  - names: [bind, connect, getsockname, getsockopt, sendto, recvfrom, recvmsg]
  # The probe is a C program, and a trace begins only after it has started.
  - names: [brk, mmap, munmap, mprotect, arch_prctl, set_tid_address, set_robust_list, rseq, prlimit64, getrandom]
