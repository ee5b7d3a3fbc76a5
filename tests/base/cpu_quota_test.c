#include "base/cpu_quota.h"

#include "support/program.h"

static void the_tightest_of_nested_groups_counts(void **state) {
    (void)state;
    assert_int_equal(cpu_quota("self", 64), 64);
    scratch_write("self/mountinfo", "1 0 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                    "2 1 0:2 / groups rw shared:4 - cgroup2 cgroup2 rw\n");
    scratch_write("self/cgroup", "0::/job/step/task\n");
    scratch_write("groups/job/step/task/cpu.max", "max 100000\n");
    scratch_write("groups/job/step/cpu.max", "800000 100000\n");
    scratch_write("groups/other/cpu.max", "100000 100000\n");
    assert_int_equal(cpu_quota("self", 64), 8);
    scratch_write("groups/job/cpu.max", "250000 100000\n");
    assert_int_equal(cpu_quota("self", 64), 3);
    assert_int_equal(cpu_quota("self", 2), 2);
}

static void version_1_is_read_also_inside_a_container(void **state) {
    (void)state;
    scratch_write("self/mountinfo", "3 1 0:3 /docker/f00 sets rw - cgroup cgroup rw,cpuset\n"
                                    "4 1 0:4 /docker/f00 time rw - cgroup cgroup rw,cpu,cpuacct\n");
    scratch_write("self/cgroup", "3:cpuset:/elsewhere\n2:cpu,cpuacct:/docker/f00/worker\n0::/\n");
    scratch_write("time/cpu.cfs_quota_us", "-1\n");
    scratch_write("time/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cpu_quota("self", 64), 64);
    scratch_write("time/cpu.cfs_quota_us", "400000\n");
    assert_int_equal(cpu_quota("self", 64), 4);
    scratch_write("time/worker/cpu.cfs_quota_us", "5000\n");
    scratch_write("time/worker/cpu.cfs_period_us", "50000\n");
    assert_int_equal(cpu_quota("self", 64), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(the_tightest_of_nested_groups_counts),
                                       SCRATCH_TEST(version_1_is_read_also_inside_a_container)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
