# `sandbox-matrix schema evidence/kernel` explains the keys, and docs/kernel.md the method.
schema: 1
known_through: 2026-08-21
source: >-
  The kernel CVEs in CISA's KEV catalogue up to 2026-09-16, and those that were submitted to Google's kernelCTF. Of
  kernelCTF only the metadata was read. Subsystems, entry points and modules are model-labelled, and no person has
  reviewed them.
sources:
  cna: The kernel CNA's records and their pairs of flaw and fix, security/vulns at d9dda40c8f21 (CVE Terms of Use)
  stable-fixes: github.com/nluedtke/linux_kernel_cves at 2fec11562d3b, which ends in April 2024 (Apache-2.0)
  cip: The CIP project's kernel-sec, from github.com/Divested-Mobile/CIP-Kernel-Sec at 74080c3a75a3
  debian: The changelog of Debian's linux 6.1.195-1
  kev: CISA's catalogue of Known Exploited Vulnerabilities (CC0)
  kernelctf: The requirements and targets that kernelCTF's submissions state (Apache-2.0)
first_year: 2021
reaches: [5.10.265, 5.15.216, 6.1.183, 6.6.152, 6.12.104, 6.18.45, 7.1.9, 7.2]
cves:
  CVE-2021-0920: {subsystem: af_unix, entry_point: af_unix, kev: 2022-05-23,
    introduced: [2.6.12-rc2], fixed: [4.4.278, 4.9.278, 4.14.242, 4.19.200, 5.4.137, 5.10.55, 5.13.7, 5.14-rc4], sources: [stable-fixes, kev]}
  CVE-2021-1048: {subsystem: core, entry_point: ordinary_calls, kev: 2022-05-23,
    introduced: [5.9-rc2], fixed: [4.4.236, 4.9.236, 4.14.197, 4.19.144, 5.4.64, 5.8.8, 5.9-rc4], sources: [stable-fixes, kev]}
  CVE-2021-3493: {subsystem: filesystem, entry_point: mount_tmpfs, module: overlay, kev: 2022-10-20,
    fixed: [5.11-rc1], sources: [cip, kev]}
  CVE-2021-22555: {subsystem: x_tables, entry_point: x_tables, module: x_tables, kev: 2025-10-06,
    introduced: [2.6.19-rc1], fixed: [4.4.267, 4.9.267, 4.14.231, 4.19.188, 5.4.113, 5.10.31, 5.11.15, 5.12-rc8], sources: [stable-fixes, kev]}
  CVE-2021-22600: {subsystem: af_packet, entry_point: af_packet_socket, kev: 2022-04-11,
    introduced: [5.6], fixed: [5.10.88, 5.15.11, 5.16-rc6], sources: [stable-fixes, kev]}
  CVE-2022-0185: {subsystem: filesystem, entry_point: fsopen, kev: 2024-08-21,
    introduced: [5.1-rc1], fixed: [5.4.173, 5.10.93, 5.15.16, 5.16.2, 5.17-rc1], sources: [stable-fixes, kev]}
  CVE-2022-0492: {subsystem: cgroup-v1, entry_point: cgroup_v1_release_agent_w, kev: 2026-06-02,
    introduced: [2.6.24-rc1], fixed: [4.9.301, 4.14.266, 4.19.229, 5.4.177, 5.10.97, 5.15.20, 5.16.6, 5.17-rc3], sources: [stable-fixes, kev]}
  CVE-2022-0847: {subsystem: core, entry_point: ordinary_calls, kev: 2022-04-25,
    introduced: [5.8-rc1], fixed: [5.10.102, 5.15.25, 5.16.11, 5.17-rc6], sources: [stable-fixes, kev]}
  CVE-2022-0995: {subsystem: watch_queue, entry_point: watch_queue, kev: 2026-08-26,
    introduced: [5.8-rc1], fixed: [5.10.106, 5.15.29, 5.16.15, 5.17-rc8], sources: [stable-fixes, kev]}
  CVE-2022-2586: {subsystem: nf_tables, entry_point: nf_tables_socket, module: nf_tables, kev: 2024-06-26,
    introduced: [3.16-rc1], fixed: [4.14.316, 4.19.256, 5.4.211, 5.10.137, 5.15.61, 5.18.18, 5.19.2, 6.0-rc1], sources: [stable-fixes, kev]}
  CVE-2022-23222: {subsystem: bpf, entry_point: bpf, kernelctf: unreviewed,
    introduced: [2.6.12-rc2], fixed: [5.15.37, 5.16.11, 5.17-rc1], sources: [stable-fixes, kernelctf]}
  CVE-2023-0266: {subsystem: alsa, entry_point: dev_snd, kev: 2023-03-30,
    introduced: [2.6.12-rc2], fixed: [4.14.303, 4.19.270, 5.4.229, 5.10.163, 5.15.88, 6.1.6, 6.2-rc4], sources: [stable-fixes, kev]}
  CVE-2023-0386: {subsystem: filesystem, entry_point: mount_tmpfs, module: overlay, kev: 2025-06-17,
    introduced: [2.6.12-rc2], fixed: [5.15.91, 6.1.9, 6.2-rc6], sources: [stable-fixes, kev]}
  CVE-2023-0461: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [4.13-rc1], fixed: [4.14.303, 4.19.270, 5.4.229, 5.10.163, 5.15.88, 6.0.19, 6.1.5, 6.2-rc3], sources: [stable-fixes, kernelctf]}
  CVE-2023-3390: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [3.16-rc1], fixed: [4.14.322, 4.19.291, 5.4.251, 5.10.188, 5.15.118, 6.1.35, 6.3.9, 6.4-rc7], sources: [stable-fixes, kernelctf]}
  CVE-2023-3609: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: cls_u32, kernelctf: merged,
    introduced: [4.14-rc1], fixed: [4.14.322, 4.19.291, 5.4.248, 5.10.185, 5.15.118, 6.1.35, 6.3.9, 6.4-rc7], sources: [stable-fixes, kernelctf]}
  CVE-2023-3610: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [5.9-rc1], fixed: [5.10.188, 5.15.119, 6.1.36, 6.3.10, 6.4], sources: [stable-fixes, kernelctf]}
  CVE-2023-3611: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_qfq, kernelctf: merged,
    introduced: [3.8-rc1], fixed: [4.14.322, 4.19.291, 5.4.253, 5.10.188, 5.15.121, 6.1.40, 6.4.5, 6.5-rc2], sources: [stable-fixes, kernelctf]}
  CVE-2023-3776: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: cls_fw, kernelctf: merged,
    introduced: [2.6.12-rc2], fixed: [4.14.322, 4.19.291, 5.4.251, 5.10.188, 5.15.121, 6.1.40, 6.4.5, 6.5-rc2], sources: [stable-fixes, kernelctf]}
  CVE-2023-3777: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.9-rc1], fixed: [5.10.188, 5.15.123, 6.1.42, 6.4.7, 6.5-rc3], sources: [stable-fixes, kernelctf]}
  CVE-2023-4004: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.6-rc1], fixed: [5.10.188, 5.15.123, 6.1.42, 6.4.7, 6.5-rc3], sources: [stable-fixes, kernelctf]}
  CVE-2023-4015: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.9-rc1], fixed: [5.10.190, 5.15.124, 6.1.43, 6.4.8, 6.5-rc4], sources: [stable-fixes, kernelctf]}
  CVE-2023-4147: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.9-rc1], fixed: [5.10.190, 5.15.124, 6.1.43, 6.4.8, 6.5-rc4], sources: [stable-fixes, kernelctf]}
  CVE-2023-4206: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: cls_route, kernelctf: merged,
    introduced: [3.18-rc1], fixed: [4.14.322, 4.19.291, 5.4.253, 5.10.190, 5.15.126, 6.1.45, 6.4.10, 6.5-rc5], sources: [stable-fixes, kernelctf]}
  CVE-2023-4207: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: cls_fw, kernelctf: merged,
    introduced: [3.18-rc1], fixed: [4.14.326, 4.19.295, 5.4.253, 5.10.190, 5.15.126, 6.1.45, 6.4.10, 6.5-rc5], sources: [stable-fixes, kernelctf]}
  CVE-2023-4208: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: cls_u32, kernelctf: merged,
    introduced: [3.18-rc1], fixed: [4.14.322, 4.19.291, 5.4.253, 5.10.190, 5.15.126, 6.1.45, 6.4.10, 6.5-rc5], sources: [stable-fixes, kernelctf]}
  CVE-2023-4244: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.6-rc1], fixed: [5.10.198, 5.15.134, 6.1.56, 6.4.12, 6.5-rc7], sources: [stable-fixes, kernelctf]}
  CVE-2023-4569: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.13-rc1], fixed: [5.15.128, 6.1.47, 6.4.12, 6.5-rc7], sources: [stable-fixes, kernelctf]}
  CVE-2023-4622: {subsystem: af_unix, entry_point: af_unix, kernelctf: merged,
    introduced: [4.2-rc1], fixed: [6.5-rc1], reported_fixed: [6.1.47], sources: [stable-fixes, debian, kernelctf]}
  CVE-2023-4623: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_hfsc, kernelctf: merged,
    introduced: [2.6.12-rc2], fixed: [4.14.327, 4.19.295, 5.4.257, 5.10.195, 5.15.132, 6.1.53, 6.4.16, 6.5.3, 6.6-rc1], sources: [stable-fixes, kernelctf]}
  CVE-2023-4921: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_qfq, kernelctf: merged,
    introduced: [3.8-rc1], fixed: [4.14.326, 4.19.295, 5.4.257, 5.10.195, 5.15.132, 6.1.54, 6.5.4, 6.6-rc1], sources: [stable-fixes, kernelctf]}
  CVE-2023-5197: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.9-rc1], fixed: [5.10.198, 5.15.134, 6.1.56, 6.5.6, 6.6-rc3], sources: [stable-fixes, kernelctf]}
  CVE-2023-5345: {subsystem: filesystem, entry_point: fsopen, capability: CAP_SYS_ADMIN, module: cifs, kernelctf: merged,
    introduced: [6.1-rc1], fixed: [6.1.56, 6.5.6, 6.6-rc4], sources: [stable-fixes, kernelctf]}
  CVE-2023-5717: {subsystem: perf, entry_point: perf_event_open, kernelctf: merged,
    introduced: [4.4-rc1], fixed: [4.14.328, 4.19.297, 5.4.259, 5.10.199, 5.15.137, 6.1.60, 6.5.9, 6.6-rc7], sources: [stable-fixes, kernelctf]}
  CVE-2023-6111: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [6.6-rc3], fixed: [6.6.3, 6.7-rc1], disputed: [">=6.1.56 <6.1.64", ">=5.15.134 <5.15.140"], sources: [stable-fixes, kernelctf]}
  CVE-2023-6560: {subsystem: io_uring, entry_point: io_uring_setup, kernelctf: merged,
    introduced: [5.1-rc1], fixed: [6.6.5, 6.7-rc4], sources: [stable-fixes, kernelctf]}
  CVE-2023-6817: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.6-rc1], fixed: [5.10.204, 5.15.143, 6.1.68, 6.6.7, 6.7-rc5], sources: [stable-fixes, kernelctf]}
  CVE-2023-6931: {subsystem: perf, entry_point: perf_event_open, kernelctf: merged,
    introduced: [4.3-rc4], fixed: [4.19.302, 5.4.264, 5.10.204, 5.15.143, 6.1.68, 6.6.7, 6.7-rc5], sources: [stable-fixes, kernelctf]}
  CVE-2023-6932: {subsystem: inet, entry_point: af_inet, kernelctf: merged,
    introduced: [2.6.12-rc2], fixed: [4.14.332, 4.19.301, 5.4.263, 5.10.203, 5.15.142, 6.1.66, 6.6.5, 6.7-rc4], sources: [stable-fixes, kernelctf]}
  CVE-2023-31248: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [5.9-rc1], fixed: [5.10.188, 5.15.121, 6.1.39, 6.4.4, 6.5-rc2], sources: [stable-fixes, kernelctf]}
  CVE-2023-31436: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_qfq, kernelctf: merged,
    introduced: [3.7-rc5], fixed: [4.14.314, 4.19.282, 5.4.242, 5.10.179, 5.15.109, 6.1.26, 6.2.13, 6.3], sources: [stable-fixes, kernelctf]}
  CVE-2023-32233: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [2.6.12-rc2], fixed: [4.14.315, 4.19.283, 5.4.243, 5.10.180, 5.15.111, 6.1.28, 6.2.15, 6.3.2, 6.4-rc1], sources: [stable-fixes, kernelctf]}
  CVE-2023-52433: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [6.5, 6.4.11], fixed: [6.5.4, 6.6], disputed: [">=5.15.91 <5.15.134", ">=6.1.9 <6.1.56"], sources: [cna, kernelctf]}
  CVE-2023-52447: {subsystem: bpf, entry_point: bpf, kernelctf: merged,
    introduced: [5.9], fixed: [5.10.214, 5.15.153, 6.1.75, 6.6.14, 6.7.2, 6.8], sources: [cna, kernelctf]}
  CVE-2023-52620: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [4.1], fixed: [4.19.312, 5.4.274, 5.10.215, 5.15.151, 6.1.81, 6.4], sources: [cna, kernelctf]}
  CVE-2023-52924: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [4.1], fixed: [4.19.316, 5.4.262, 5.10.198, 5.15.134, 6.1.56, 6.4.11, 6.5], sources: [cna, kernelctf]}
  CVE-2023-52925: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [6.5, 4.19.316, 5.4.262, 6.4.11], fixed: [6.4.12, 6.5], disputed: [">=5.6-rc1 <5.10.198", ">=5.11 <5.15.134", ">=5.16 <6.1.56", ">=6.2 <6.4.11"], sources: [cna, kernelctf]}
  CVE-2023-52926: {subsystem: io_uring, entry_point: io_uring_setup, kernelctf: merged,
    introduced: [5.1], fixed: [6.1.122, 6.6.68, 6.7], sources: [cna, kernelctf]}
  CVE-2023-52927: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [5.18], fixed: [6.1.130, 6.6], sources: [cna, kernelctf]}
  CVE-2024-0193: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [6.5-rc6], fixed: [5.10.206, 5.15.146, 6.1.71, 6.6.10, 6.7], sources: [stable-fixes, kernelctf]}
  CVE-2024-0582: {subsystem: io_uring, entry_point: io_uring_setup, kernelctf: merged,
    introduced: [6.4-rc1], fixed: [6.6.5, 6.7-rc4], sources: [stable-fixes, kernelctf]}
  CVE-2024-1085: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.13-rc1], fixed: [5.15.148, 6.1.75, 6.6.14, 6.7.2, 6.8-rc1], sources: [stable-fixes, kernelctf]}
  CVE-2024-1086: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kev: 2024-05-30, kernelctf: merged,
    introduced: [3.15-rc1], fixed: [4.19.307, 5.4.269, 5.10.210, 5.15.149, 6.1.76, 6.6.15, 6.7.3, 6.8-rc2], sources: [stable-fixes, kev, kernelctf]}
  CVE-2024-26581: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [6.5, 5.4.262, 5.10.190, 5.15.124, 6.1.43, 6.4.8], fixed: [5.4.269, 5.10.210, 5.15.149, 6.1.78, 6.6.17, 6.7.5, 6.8], disputed: [">=6.1.9 <6.1.43", ">=5.15.91 <5.15.124", ">=5.10.166 <5.10.190"], sources: [cna, kernelctf]}
  CVE-2024-26582: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [6.0], fixed: [6.1.79, 6.6.18, 6.7.6, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26583: {subsystem: tls, entry_point: tls_ulp, kernelctf: unreviewed,
    introduced: [5.7, 5.4.44, 5.6.16], fixed: [5.15.160, 6.1.79, 6.6.18, 6.7.6, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26584: {subsystem: tls, entry_point: tls_ulp, kernelctf: unreviewed,
    introduced: [4.16], fixed: [5.15.160, 6.1.84, 6.6.18, 6.7.6, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26585: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [4.20], fixed: [5.15.165, 6.1.84, 6.6.18, 6.7.6, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26642: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [4.1], fixed: [4.19.312, 5.4.274, 5.10.215, 5.15.154, 6.1.84, 6.6.24, 6.7.12, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26643: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [6.5, 5.4.262, 5.10.198, 5.15.134, 6.1.56, 6.4.11], fixed: [5.4.274, 5.10.215, 5.15.154, 6.1.84, 6.6.24, 6.7.12, 6.8], disputed: [">=6.1 <6.1.56"], sources: [cna, kernelctf]}
  CVE-2024-26800: {subsystem: tls, entry_point: tls_ulp, kernelctf: unreviewed,
    introduced: [6.8, 5.15.160, 6.6.18, 6.7.6], fixed: [6.6.21, 6.7.9, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26808: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.10], fixed: [5.10.210, 5.15.149, 6.1.76, 6.6.15, 6.7.3, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26809: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.19, 5.10.130, 5.15.54, 5.18.11], fixed: [5.10.214, 5.15.153, 6.1.83, 6.6.23, 6.7.11, 6.8.2, 6.9], sources: [cna, kernelctf]}
  CVE-2024-26824: {subsystem: af_alg, entry_point: af_alg_socket, module: algif_hash, kernelctf: merged,
    introduced: [6.5], fixed: [6.6.18, 6.7.6, 6.8], sources: [cna, kernelctf]}
  CVE-2024-26921: {subsystem: inet, entry_point: af_inet, capability: CAP_NET_ADMIN, kernelctf: unreviewed,
    introduced: [4.1], fixed: [5.4.285, 5.10.227, 5.15.168, 6.1.85, 6.6.26, 6.8.5, 6.9], sources: [cna, kernelctf]}
  CVE-2024-26923: {subsystem: af_unix, entry_point: af_unix, kernelctf: unreviewed,
    introduced: [2.6.23], fixed: [4.19.314, 5.4.275, 5.10.216, 5.15.156, 6.1.87, 6.6.28, 6.8.7, 6.9], sources: [cna, kernelctf]}
  CVE-2024-26924: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [5.6], fixed: [5.10.216, 5.15.157, 6.1.88, 6.6.29, 6.8.8, 6.9], sources: [cna, kernelctf]}
  CVE-2024-26925: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [6.5, 4.19.316, 5.4.262, 5.10.198, 5.15.134, 6.1.56, 6.4.13], fixed: [5.4.274, 5.10.215, 5.15.155, 6.1.86, 6.6.26, 6.8.5, 6.9], sources: [cna, kernelctf]}
  CVE-2024-27397: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [4.1], fixed: [4.19.320, 5.4.282, 5.10.224, 5.15.165, 6.1.97, 6.6.84, 6.7.5, 6.8], sources: [cna, kernelctf]}
  CVE-2024-36971: {subsystem: inet, entry_point: af_inet, kev: 2024-08-07,
    introduced: [4.6], fixed: [4.19.316, 5.4.278, 5.10.219, 5.15.161, 6.1.94, 6.6.34, 6.9.4, 6.10], sources: [cna, kev]}
  CVE-2024-36972: {subsystem: af_unix, entry_point: af_unix, kernelctf: merged,
    introduced: [6.8, 5.15.149, 6.1.78, 6.6.17, 6.7.5], fixed: [5.15.161, 6.1.93, 6.6.33, 6.9.4, 6.10], sources: [cna, kernelctf]}
  CVE-2024-36978: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_multiq, kernelctf: unreviewed,
    introduced: [5.4], fixed: [5.4.279, 5.10.221, 5.15.162, 6.1.95, 6.6.35, 6.9.6, 6.10], sources: [cna, kernelctf]}
  CVE-2024-39503: {subsystem: ipset, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: ip_set, kernelctf: merged,
    introduced: [6.8, 5.4.269, 5.10.210, 5.15.149, 6.1.79, 6.6.18, 6.7.6], fixed: [5.4.279, 5.10.221, 5.15.162, 6.1.95, 6.6.35, 6.9.6, 6.10], sources: [cna, kernelctf]}
  CVE-2024-41009: {subsystem: bpf, entry_point: bpf, kernelctf: merged,
    introduced: [5.8], fixed: [5.10.223, 5.15.164, 6.1.97, 6.6.37, 6.9.8, 6.10], sources: [cna, kernelctf]}
  CVE-2024-41010: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_ingress, kernelctf: merged,
    introduced: [6.6], fixed: [6.6.41, 6.9.10, 6.10], sources: [cna, kernelctf]}
  CVE-2024-45016: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_netem, kernelctf: unreviewed,
    introduced: [5.0, 3.16.66, 4.9.163, 4.14.106, 4.19.28, 4.20.15], fixed: [5.4.283, 5.10.225, 5.15.166, 6.1.107, 6.6.48, 6.10.7, 6.11], sources: [cna, kernelctf]}
  CVE-2024-46800: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_netem, kernelctf: unreviewed,
    introduced: [3.3], fixed: [4.19.322, 5.4.284, 5.10.226, 5.15.167, 6.1.110, 6.6.51, 6.10.10, 6.11], sources: [cna, kernelctf]}
  CVE-2024-49861: {subsystem: bpf, entry_point: bpf, kernelctf: merged,
    introduced: [5.2], fixed: [6.1.120, 6.6.54, 6.10.13, 6.11.2, 6.12], sources: [cna, kernelctf]}
  CVE-2024-50066: {subsystem: core, entry_point: ordinary_calls, kernelctf: unreviewed,
    introduced: [6.6], fixed: [6.6.58, 6.11.5, 6.12], sources: [cna, kernelctf]}
  CVE-2024-50164: {subsystem: bpf, entry_point: bpf, kernelctf: merged,
    introduced: [5.19, 5.15.45, 5.17.13, 5.18.2], fixed: [6.1.125, 6.6.59, 6.11.6, 6.12], sources: [cna, kernelctf]}
  CVE-2024-50264: {subsystem: vsock, entry_point: af_vsock, kernelctf: unreviewed,
    introduced: [4.8], fixed: [4.19.324, 5.4.286, 5.10.230, 5.15.172, 6.1.117, 6.6.61, 6.11.8, 6.12], sources: [cna, kernelctf]}
  CVE-2024-50302: {subsystem: usb-hid, entry_point: hostile_device, kev: 2025-03-04,
    introduced: [3.12, 3.10.16, 3.11.5], fixed: [4.19.324, 5.4.286, 5.10.230, 5.15.172, 6.1.117, 6.6.61, 6.11.8, 6.12], sources: [cna, kev]}
  CVE-2024-53057: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: unreviewed,
    introduced: [2.6.25], fixed: [4.19.323, 5.4.285, 5.10.229, 5.15.171, 6.1.116, 6.6.60, 6.11.7, 6.12], sources: [cna, kernelctf]}
  CVE-2024-53104: {subsystem: usb-hid, entry_point: hostile_device, kev: 2025-02-05,
    introduced: [2.6.26], fixed: [4.19.324, 5.4.286, 5.10.230, 5.15.172, 6.1.117, 6.6.61, 6.11.8, 6.12.1, 6.13], sources: [cna, kev]}
  CVE-2024-53125: {subsystem: bpf, entry_point: bpf, kernelctf: merged,
    introduced: [5.10], fixed: [5.10.232, 5.15.175, 6.1.121, 6.6.67, 6.11.6, 6.12], sources: [cna, kernelctf]}
  CVE-2024-53141: {subsystem: ipset, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: ip_set, kernelctf: merged,
    introduced: [2.6.39], fixed: [4.19.325, 5.4.287, 5.10.231, 5.15.174, 6.1.120, 6.6.64, 6.11.11, 6.12.2, 6.13], sources: [cna, kernelctf]}
  CVE-2024-53150: {subsystem: usb-hid, entry_point: hostile_device, kev: 2025-04-09,
    introduced: [5.4, 4.19.84, 5.3.11], fixed: [5.4.287, 5.10.231, 5.15.174, 6.1.120, 6.6.64, 6.11.11, 6.12.2, 6.13], sources: [cna, kev]}
  CVE-2024-53164: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [4.14], fixed: [5.4.289, 5.10.233, 5.15.176, 6.1.122, 6.6.68, 6.12.7, 6.13], sources: [cna, kernelctf]}
  CVE-2024-53197: {subsystem: usb-hid, entry_point: hostile_device, kev: 2025-04-09,
    introduced: [2.6.12], fixed: [4.19.325, 5.4.287, 5.10.231, 5.15.174, 6.1.120, 6.6.64, 6.11.11, 6.12.2, 6.13], sources: [cna, kev]}
  CVE-2024-56770: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_netem, kernelctf: unreviewed,
    introduced: [3.3], fixed: [5.4.288, 5.10.232, 5.15.175, 6.1.121, 6.6.67, 6.12.6, 6.13], sources: [cna, kernelctf]}
  CVE-2024-57947: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: merged,
    introduced: [5.6], fixed: [5.10.247, 5.15.165, 6.1.103, 6.6.44, 6.10.3, 6.11], sources: [cna, kernelctf]}
  CVE-2024-58239: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [5.1], fixed: [5.4.270, 5.10.211, 5.15.150, 6.1.80, 6.6.19, 6.7.7, 6.8], sources: [cna, kernelctf]}
  CVE-2024-58240: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [4.13], fixed: [5.10.265, 5.15.216, 6.1.149, 6.6.21, 6.7.9, 6.8], sources: [cna, kernelctf]}
  CVE-2025-21700: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [2.6.12], fixed: [5.4.291, 5.10.235, 5.15.179, 6.1.129, 6.6.76, 6.12.13, 6.13.2, 6.14], sources: [cna, kernelctf]}
  CVE-2025-21701: {subsystem: netdev, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [5.16, 5.10.87, 5.15.8], fixed: [5.15.179, 6.1.129, 6.6.76, 6.12.13, 6.13.2, 6.14], sources: [cna, kernelctf]}
  CVE-2025-21702: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [2.6.34], fixed: [5.4.291, 5.10.235, 5.15.179, 6.1.130, 6.6.83, 6.12.14, 6.13.3, 6.14], sources: [cna, kernelctf]}
  CVE-2025-21703: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_netem, kernelctf: unreviewed,
    introduced: [6.13, 5.4.288, 5.10.232, 5.15.175, 6.1.121, 6.6.67, 6.12.6], fixed: [5.4.291, 5.10.235, 5.15.179, 6.1.129, 6.6.78, 6.12.14, 6.13.3, 6.14], sources: [cna, kernelctf]}
  CVE-2025-21756: {subsystem: vsock, entry_point: af_vsock, kernelctf: merged,
    introduced: [5.5], fixed: [5.10.235, 5.15.179, 6.1.131, 6.6.79, 6.12.16, 6.13.4, 6.14], sources: [cna, kernelctf]}
  CVE-2025-21836: {subsystem: io_uring, entry_point: io_uring_setup, kernelctf: merged,
    introduced: [5.19], fixed: [6.6.79, 6.12.16, 6.13.4, 6.14], sources: [cna, kernelctf]}
  CVE-2025-21971: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: unreviewed,
    introduced: [2.6.25], fixed: [5.4.292, 5.10.236, 5.15.180, 6.1.132, 6.6.84, 6.12.20, 6.13.8, 6.14], sources: [cna, kernelctf]}
  CVE-2025-37752: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_sfq, kernelctf: merged,
    introduced: [6.14, 6.1.129, 6.6.76, 6.12.13, 6.13.2], fixed: [6.1.135, 6.6.88, 6.12.24, 6.13.12, 6.14.3, 6.15], sources: [cna, kernelctf]}
  CVE-2025-37756: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [4.13], fixed: [5.10.237, 5.15.181, 6.1.135, 6.6.88, 6.12.24, 6.13.12, 6.14.3, 6.15], sources: [cna, kernelctf]}
  CVE-2025-37797: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_hfsc, kernelctf: unreviewed,
    introduced: [4.14], fixed: [5.4.293, 5.10.237, 5.15.181, 6.1.136, 6.6.89, 6.12.26, 6.14.5, 6.15], sources: [cna, kernelctf]}
  CVE-2025-37798: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: unreviewed,
    introduced: [3.5], fixed: [5.4.297, 5.10.241, 5.15.190, 6.1.135, 6.6.88, 6.12.24, 6.13.12, 6.14.3, 6.15], sources: [cna, kernelctf]}
  CVE-2025-37890: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_hfsc, kernelctf: unreviewed,
    introduced: [5.0], fixed: [5.4.294, 5.10.238, 5.15.182, 6.1.138, 6.6.90, 6.12.28, 6.14.6, 6.15], sources: [cna, kernelctf]}
  CVE-2025-37997: {subsystem: ipset, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: ip_set, kernelctf: unreviewed,
    introduced: [5.6, 5.4.24, 5.5.8], fixed: [5.4.294, 5.10.238, 5.15.183, 6.1.139, 6.6.91, 6.12.29, 6.14.7, 6.15], sources: [cna, kernelctf]}
  CVE-2025-38000: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_hfsc, kernelctf: unreviewed,
    introduced: [4.8], fixed: [5.4.294, 5.10.238, 5.15.185, 6.1.141, 6.6.93, 6.12.31, 6.14.9, 6.15], sources: [cna, kernelctf]}
  CVE-2025-38001: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_hfsc, kernelctf: merged,
    introduced: [5.0], fixed: [5.4.294, 5.10.238, 5.15.185, 6.1.141, 6.6.93, 6.12.32, 6.14.10, 6.15.1, 6.16], sources: [cna, kernelctf]}
  CVE-2025-38083: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_prio, kernelctf: merged,
    introduced: [5.0], fixed: [5.4.295, 5.10.239, 5.15.186, 6.1.142, 6.6.94, 6.12.34, 6.15.3, 6.16], sources: [cna, kernelctf]}
  CVE-2025-38177: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_hfsc, kernelctf: unreviewed,
    introduced: [4.14], fixed: [5.4.297, 5.10.241, 5.15.190, 6.1.138, 6.6.90, 6.12.28, 6.14.6, 6.15], sources: [cna, kernelctf]}
  CVE-2025-38248: {subsystem: netdev, entry_point: rtnetlink, module: bridge, kernelctf: unreviewed,
    introduced: [5.15], fixed: [6.6.122, 6.12.67, 6.15.5, 6.16], reported_fixed: [6.1.191], sources: [cna, debian, kernelctf]}
  CVE-2025-38350: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [6.15, 5.4.294, 5.10.238, 5.15.185, 6.1.141, 6.6.93, 6.12.31, 6.14.9], fixed: [5.4.296, 5.10.240, 5.15.187, 6.1.144, 6.6.97, 6.12.37, 6.15.6, 6.16], sources: [cna, kernelctf]}
  CVE-2025-38352: {subsystem: core, entry_point: ordinary_calls, kev: 2025-09-04,
    introduced: [2.6.36], fixed: [5.4.295, 5.10.239, 5.15.186, 6.1.142, 6.6.94, 6.12.34, 6.15.3, 6.16], sources: [cna, kev]}
  CVE-2025-38477: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_qfq, kernelctf: merged,
    introduced: [3.8], fixed: [5.4.297, 5.10.241, 5.15.190, 6.1.147, 6.6.100, 6.12.40, 6.15.8, 6.16], sources: [cna, kernelctf]}
  CVE-2025-38500: {subsystem: xfrm, entry_point: xfrm_netlink, capability: CAP_NET_ADMIN, module: xfrm_interface, kernelctf: merged,
    introduced: [6.1], fixed: [6.1.148, 6.6.101, 6.12.41, 6.15.9, 6.16], sources: [cna, kernelctf]}
  CVE-2025-38502: {subsystem: bpf, entry_point: bpf, kernelctf: merged,
    introduced: [5.9], fixed: [5.15.192, 6.1.151, 6.6.105, 6.12.46, 6.16.1, 6.17], sources: [cna, kernelctf]}
  CVE-2025-38616: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [6.0], fixed: [6.6.103, 6.12.43, 6.15.11, 6.16.2, 6.17], reported_fixed: [6.1.185], sources: [cna, debian, kernelctf]}
  CVE-2025-38617: {subsystem: af_packet, entry_point: af_packet_socket, capability: CAP_NET_RAW, kernelctf: unreviewed,
    introduced: [2.6.12], fixed: [5.4.297, 5.10.241, 5.15.190, 6.1.148, 6.6.102, 6.12.42, 6.15.10, 6.16.1, 6.17], sources: [cna, kernelctf]}
  CVE-2025-38618: {subsystem: vsock, entry_point: af_vsock, kernelctf: unreviewed,
    introduced: [3.9], fixed: [5.4.297, 5.10.241, 5.15.190, 6.1.148, 6.6.102, 6.12.42, 6.15.10, 6.16.1, 6.17], sources: [cna, kernelctf]}
  CVE-2025-38678: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [5.8], fixed: [5.10.247, 5.15.197, 6.1.159, 6.6.117, 6.12.59, 6.16.2, 6.17], sources: [cna, kernelctf]}
  CVE-2025-39682: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [6.0], fixed: [6.1.149, 6.6.103, 6.12.44, 6.16.4, 6.17], sources: [cna, kernelctf]}
  CVE-2025-39946: {subsystem: tls, entry_point: tls_ulp, kernelctf: merged,
    introduced: [6.0], fixed: [6.1.154, 6.6.108, 6.12.49, 6.16.9, 6.17], sources: [cna, kernelctf]}
  CVE-2025-39964: {subsystem: af_alg, entry_point: af_alg_socket, kernelctf: unreviewed,
    introduced: [2.6.38], fixed: [5.10.245, 5.15.194, 6.1.154, 6.6.108, 6.12.49, 6.16.9, 6.17], sources: [cna, kernelctf]}
  CVE-2025-39965: {subsystem: xfrm, entry_point: xfrm_netlink, capability: CAP_NET_ADMIN, kernelctf: merged,
    introduced: [6.17, 6.6.103, 6.12.43, 6.15.11, 6.16.2], fixed: [6.6.109, 6.12.50, 6.16.10, 6.17], sources: [cna, kernelctf]}
  CVE-2025-40018: {subsystem: ipvs, entry_point: ipvs, capability: CAP_NET_ADMIN, module: ip_vs, kernelctf: unreviewed,
    introduced: [2.6.39], fixed: [5.4.301, 5.10.246, 5.15.195, 6.1.156, 6.6.112, 6.12.53, 6.17.3, 6.18], sources: [cna, kernelctf]}
  CVE-2025-40019: {subsystem: af_alg, entry_point: af_alg_socket, module: essiv, kernelctf: merged,
    introduced: [5.4], fixed: [5.4.301, 5.10.246, 5.15.195, 6.1.157, 6.6.113, 6.12.54, 6.17.4, 6.18], sources: [cna, kernelctf]}
  CVE-2025-40214: {subsystem: af_unix, entry_point: af_unix, kernelctf: unreviewed,
    introduced: [6.10, 6.1.141, 6.6.93], fixed: [6.1.159, 6.6.117, 6.12.59, 6.17.9, 6.18], sources: [cna, kernelctf]}
  CVE-2025-40216: {subsystem: io_uring, entry_point: io_uring_setup, kernelctf: unreviewed,
    introduced: [6.12], fixed: [6.12.36, 6.15.5, 6.16], sources: [cna, kernelctf]}
  CVE-2025-40364: {subsystem: io_uring, entry_point: io_uring_setup, kernelctf: merged,
    introduced: [5.19], fixed: [6.1.129, 6.6.78, 6.12.14, 6.13.3, 6.14], sources: [cna, kernelctf]}
  CVE-2026-23060: {subsystem: af_alg, entry_point: af_alg_socket, module: authencesn, kernelctf: unreviewed,
    introduced: [4.3], fixed: [5.10.249, 5.15.199, 6.1.162, 6.6.122, 6.12.68, 6.18.8, 6.19], sources: [cna, kernelctf]}
  CVE-2026-23074: {subsystem: net/sched, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: sch_teql, kernelctf: unreviewed,
    introduced: [2.6.12], fixed: [5.10.249, 5.15.199, 6.1.162, 6.6.122, 6.12.68, 6.18.8, 6.19], sources: [cna, kernelctf]}
  CVE-2026-23111: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [6.4, 4.19.316, 5.4.262, 5.10.188, 5.15.121, 6.1.36, 6.3.10], fixed: [5.15.200, 6.1.163, 6.6.124, 6.12.70, 6.18.10, 6.19], sources: [cna, kernelctf]}
  CVE-2026-23209: {subsystem: netdev, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: macvlan, kernelctf: unreviewed,
    introduced: [4.9], fixed: [5.10.250, 5.15.200, 6.1.163, 6.6.124, 6.12.70, 6.18.10, 6.19], sources: [cna, kernelctf]}
  CVE-2026-23231: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [3.16], fixed: [6.1.165, 6.6.128, 6.12.75, 6.18.14, 6.19.4, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23240: {subsystem: tls, entry_point: tls_ulp, kernelctf: unreviewed,
    introduced: [5.3], fixed: [6.12.75, 6.18.16, 6.19.6, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23271: {subsystem: perf, entry_point: perf_event_open, kernelctf: unreviewed,
    introduced: [2.6.31], fixed: [6.1.167, 6.6.130, 6.12.77, 6.18.17, 6.19.7, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23272: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [4.10, 4.9.33], fixed: [6.1.177, 6.6.141, 6.12.91, 6.18.17, 6.19.7, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23273: {subsystem: netdev, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: macvlan, kernelctf: unreviewed,
    introduced: [6.19, 5.10.250, 5.15.200, 6.1.163, 6.6.124, 6.12.70, 6.18.10], fixed: [5.10.252, 5.15.202, 6.1.165, 6.6.128, 6.12.75, 6.18.14, 6.19.4, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23274: {subsystem: x_tables, entry_point: x_tables, capability: CAP_NET_ADMIN, module: xt_IDLETIMER, kernelctf: unreviewed,
    introduced: [5.7], fixed: [5.10.253, 5.15.203, 6.1.167, 6.6.130, 6.12.78, 6.18.19, 6.19.9, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23278: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [6.4, 4.19.316, 5.4.262, 5.10.188, 5.15.121, 6.1.36, 6.3.10], fixed: [6.1.177, 6.6.144, 6.12.78, 6.18.19, 6.19.9, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23351: {subsystem: nf_tables, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: nf_tables, kernelctf: unreviewed,
    introduced: [5.6], fixed: [5.10.253, 5.15.203, 6.1.167, 6.6.130, 6.12.77, 6.18.17, 6.19.7, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23392: {subsystem: nf_tables, entry_point: nf_tables_socket, module: nf_tables, kernelctf: unreviewed,
    introduced: [4.16], fixed: [6.1.167, 6.6.130, 6.12.78, 6.18.20, 6.19.10, 7.0], sources: [cna, kernelctf]}
  CVE-2026-23394: {subsystem: af_unix, entry_point: af_unix, kernelctf: unreviewed,
    introduced: [6.10, 6.1.141, 6.6.93], fixed: [6.1.183, 6.6.142, 6.12.92, 6.18.23, 6.19.10, 7.0], sources: [cna, kernelctf]}
  CVE-2026-31418: {subsystem: ipset, entry_point: nf_tables_socket, capability: CAP_NET_ADMIN, module: ip_set, kernelctf: unreviewed,
    introduced: [5.6, 5.4.24, 5.5.8], fixed: [5.10.253, 5.15.203, 6.1.168, 6.6.134, 6.12.81, 6.18.22, 6.19.12, 7.0], sources: [cna, kernelctf]}
  CVE-2026-31419: {subsystem: netdev, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: bonding, kernelctf: unreviewed,
    introduced: [5.17, 5.10.94, 5.15.17, 5.16.3], fixed: [6.6.143, 6.12.95, 6.18.22, 6.19.12, 7.0], reported_fixed: [6.1.184], sources: [cna, debian, kernelctf]}
  CVE-2026-31431: {subsystem: af_alg, entry_point: af_alg_socket, module: algif_aead, kev: 2026-05-01,
    introduced: [4.14], fixed: [5.10.254, 5.15.204, 6.1.170, 6.6.137, 6.12.85, 6.18.22, 6.19.12, 7.0], sources: [cna, kev]}
  CVE-2026-31504: {subsystem: af_packet, entry_point: af_packet_socket, capability: CAP_NET_RAW, kernelctf: unreviewed,
    introduced: [3.1], fixed: [5.10.253, 5.15.203, 6.1.168, 6.6.131, 6.12.80, 6.18.21, 6.19.11, 7.0], sources: [cna, kernelctf]}
  CVE-2026-31533: {subsystem: tls, entry_point: tls_ulp, kernelctf: unreviewed,
    introduced: [6.8, 5.15.160, 6.1.84, 6.6.18, 6.7.6], fixed: [5.15.203, 6.1.169, 6.6.135, 6.12.82, 6.18.23, 6.19.13, 7.0], sources: [cna, kernelctf]}
  CVE-2026-43074: {subsystem: core, entry_point: ordinary_calls, kernelctf: unreviewed,
    introduced: [6.4], fixed: [6.6.136, 6.12.83, 6.18.24, 6.19.14, 7.0], sources: [cna, kernelctf]}
  CVE-2026-43456: {subsystem: netdev, entry_point: rtnetlink, capability: CAP_NET_ADMIN, module: bonding, kernelctf: unreviewed,
    introduced: [2.6.24], fixed: [6.6.145, 6.12.78, 6.18.19, 6.19.9, 7.0], reported_fixed: [6.1.191], sources: [cna, debian, kernelctf]}
  CVE-2026-43499: {subsystem: core, entry_point: ordinary_calls, kernelctf: unreviewed,
    introduced: [2.6.39], fixed: [5.10.261, 5.15.212, 6.1.175, 6.6.140, 6.12.86, 6.18.27, 7.0.4, 7.1], sources: [cna, kernelctf]}
  CVE-2026-43501: {subsystem: inet, entry_point: af_inet, capability: CAP_NET_ADMIN, kernelctf: unreviewed,
    introduced: [5.7], fixed: [5.10.258, 5.15.209, 6.1.175, 6.6.140, 6.12.86, 6.18.27, 7.0.4, 7.1], sources: [cna, kernelctf]}
  CVE-2026-46242: {subsystem: core, entry_point: ordinary_calls, kernelctf: unreviewed,
    introduced: [6.4, 5.15.209, 6.1.175], fixed: [6.1.178, 6.6.144, 6.12.95, 6.18.33, 7.0.10, 7.1], sources: [cna, kernelctf]}
  CVE-2026-52910: {subsystem: inet, entry_point: af_inet, kernelctf: unreviewed,
    introduced: [4.5], fixed: [5.10.259, 5.15.210, 6.1.176, 6.6.143, 6.12.94, 6.18.36, 7.0.13, 7.1], sources: [cna, kernelctf]}
  CVE-2026-53361: {subsystem: af_unix, entry_point: af_unix, kernelctf: unreviewed,
    introduced: [6.9, 6.1.141, 6.6.93], fixed: [6.1.183, 6.6.144, 6.12.95, 6.18.38, 7.1], sources: [cna, kernelctf]}
  CVE-2026-53362: {subsystem: inet, entry_point: af_inet, kev: 2026-08-27, kernelctf: unreviewed,
    introduced: [6.0], fixed: [6.1.177, 6.6.144, 6.12.95, 6.18.38, 7.1.3, 7.2], sources: [cna, kev, kernelctf]}
  CVE-2026-64560: {subsystem: core, entry_point: ordinary_calls, kernelctf: unreviewed,
    introduced: [5.7], fixed: [5.10.262, 5.15.213, 6.1.180, 6.6.147, 6.12.100, 6.18.41, 7.1.5, 7.2], sources: [cna, kernelctf]}
  CVE-2026-64563: {subsystem: netlink_diag, entry_point: sock_diag, kernelctf: unreviewed,
    introduced: [4.18], fixed: [5.10.265, 5.15.216, 6.1.183, 6.6.151, 6.12.103, 6.18.42, 7.1.6, 7.2], sources: [cna, kernelctf]}
