/* The processor time that Linux's control groups allow a process, in versions 1 and 2. */
#ifndef KINRENDER_BASE_CPU_QUOTA_H
#define KINRENDER_BASE_CPU_QUOTA_H

/* In whole processors, rounded up, and `most` at most. It is the least of the process's own group
 * and those above it. `process_folder` is such as /proc/self. */
long cpu_quota(const char *process_folder, long most);

#endif
