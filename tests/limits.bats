#!/usr/bin/env bats
# The limits of control groups, in mock trees of /proc and /sys.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p proc/self
}

member_of() { printf '%s\n' "$@" >proc/self/cgroup; }
setting() { install -D /dev/stdin "sys/fs/cgroup/$1" <<<"$2"; }
limits_are() { [ "$("$BUILD/tests/limits" "$PWD")" = "$1" ]; }

@test "limits: version 2 takes the tightest of all ancestors, and rounds cores up" {
  local job=system.slice/slurmstepd.scope/job_7
  limits_are '-1 -1'
  member_of "0::/$job/step_0/user/task_0"
  setting $job/step_0/user/task_0/cpu.max 'max 100000'
  setting $job/step_0/user/task_0/memory.max max
  setting ${job}0/memory.max 1
  limits_are '-1 -1'
  setting $job/step_0/cpu.max '800000 100000'
  setting $job/step_0/memory.max 9000000000
  limits_are '8 9000000000'
  setting $job/cpu.max '125000 50000'
  setting system.slice/memory.high 5000000000
  limits_are '3 5000000000'
}

@test "limits: a container's own group is the root" {
  member_of 0::/
  setting cpu.max '50000 100000'
  setting memory.max 4096
  limits_are '1 4096'
}

@test "limits: version 1 has a tree for each controller" {
  member_of 9:name=systemd:/other 5:cpuset:/other 4:memory:/slurm/uid_1/job:2/step_0 \
    3:cpu,cpuacct:/a/b 0::/other
  setting cpu/other/cpu.cfs_quota_us 1000
  setting cpu/other/cpu.cfs_period_us 1000
  setting cpu/a/b/cpu.cfs_quota_us -1
  setting cpu/a/b/cpu.cfs_period_us 1000
  setting cpu/a/cpu.cfs_quota_us 400000
  setting cpu/a/cpu.cfs_period_us 100000
  setting memory/slurm/uid_1/job:2/step_0/memory.limit_in_bytes 9223372036854771712
  setting memory/slurm/uid_1/job:2/memory.limit_in_bytes 8192
  limits_are '4 8192'
}

@test "limits: a container may see the host's path to its group, but only its own subtree" {
  member_of 4:memory:/docker/abc/inner 3:cpuacct,cpu:/docker/abc nonsense
  setting cpu/cpu.cfs_quota_us 200000
  setting cpu/cpu.cfs_period_us 100000
  setting memory/memory.limit_in_bytes 8192
  setting memory/inner/memory.limit_in_bytes 4096
  limits_are '2 4096'
}

@test "limits: the process gets no more than its affinity and the machine allow" {
  local core cores bytes
  core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
  read -r cores bytes < <(taskset -c "$core" "$BUILD/tests/limits")
  [ "$cores" -eq 1 ]
  ((bytes > 0 && bytes <= $(getconf _PHYS_PAGES) * $(getconf PAGESIZE)))
}
