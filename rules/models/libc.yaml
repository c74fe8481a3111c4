# The C library and POSIX. `std::memcpy` and its kin are the same functions.

# Allocation

- name: [malloc, __builtin_malloc]
  params: [size]
  allocate: {into: return, memory: pageable, bytes: size, align: 16, released-by: [free, realloc]}
- name: [calloc, __builtin_calloc]
  params: [count, size]
  allocate:
    into: return
    memory: pageable
    bytes: count * size
    align: 16
    zeroed: true
    released-by: [free, realloc]
- name: [realloc, __builtin_realloc]
  params: [pointer, bytes]
  handler: reallocate
- name: [aligned_alloc, memalign]
  params: [alignment, size]
  allocate: {into: return, memory: pageable, bytes: size, released-by: [free, realloc]}
- name: valloc
  params: [size]
  allocate: {into: return, memory: pageable, bytes: size, align: 4096, released-by: [free, realloc]}
- name: pvalloc
  allocate: {into: return, memory: pageable, align: 4096, released-by: [free, realloc]}
- name: posix_memalign
  params: [result, alignment, size]
  allocate: {into: "*result", memory: pageable, bytes: size, released-by: [free, realloc]}
  returns: 0
- name: [strdup, strndup, __builtin_strdup, __builtin_strndup]
  params: [text]
  reads: [text]
  allocate: {into: return, memory: pageable, align: 16, released-by: [free, realloc]}
- name: [free, __builtin_free]
  params: [pointer]
  release: {pointer: pointer, as: free}
- name: _mm_malloc
  params: [size]
  allocate: {into: return, memory: pageable, bytes: size, released-by: [_mm_free, free]}
- name: _mm_free
  params: [pointer]
  release: {pointer: pointer}
- name: [alloca, __builtin_alloca]
  params: [size]
  allocate: {into: return, memory: pageable, bytes: size, align: 16}
# A mapping is rounded up to whole pages and may be unmapped in parts, so it has
# neither a size nor an end.
- name: [mmap, mmap64]
  params: [hint]
  ignores: [hint]
  allocate: {into: return, memory: pageable, align: 4096, released-by: [munmap]}
- name: [munmap, mlock, mlock2, munlock, madvise, posix_madvise, mprotect, msync, malloc_usable_size]
  params: [address]
  ignores: [address]

# Bytes

- name: [memcpy, memmove, __builtin_memcpy, __builtin_memmove, __builtin_memcpy_inline,
         __builtin___memcpy_chk, __builtin___memmove_chk]
  params: [dst, src, count]
  copy: {to: dst, from: src, bytes: count, direct: true}
  returns: dst
- name: [mempcpy, __builtin_mempcpy]
  params: [dst, src, count]
  copy: {to: dst, from: src, bytes: count, direct: true}
- name: [bcopy, __builtin_bcopy]
  params: [src, dst, count]
  copy: {to: dst, from: src, bytes: count, direct: true}
- name: [memset, __builtin_memset, __builtin_memset_inline, __builtin___memset_chk]
  params: [dst, value, count]
  fill: {pointer: dst, value: value, bytes: count, direct: true}
  returns: dst
- name: [bzero, explicit_bzero, __builtin_bzero]
  params: [dst, count]
  fill: {pointer: dst, value: 0, bytes: count, direct: true}
- name: [memcmp, bcmp, __builtin_memcmp, __builtin_bcmp]
  params: [left, right]
  reads: [left, right]
- name: [wmemcpy, wmemmove, memccpy]
  params: [dst, src]
  reads: [src]
  writes: [dst]
- name: [memchr, memrchr, rawmemchr, memmem, __builtin_memchr]
  params: [bytes]
  reads: [bytes]

# Strings

- name: [strlen, strnlen, strchr, strrchr, atoi, atol, atoll, atof,
         strtol, strtoll, strtoul, strtoull, strtof, strtod, strtold,
         __builtin_strlen, __builtin_strchr, __builtin_strrchr]
  params: [text]
  reads: [text]
- name: [strcmp, strncmp, strcasecmp, strncasecmp, strcoll, strstr, strspn, strcspn, strpbrk,
         __builtin_strcmp, __builtin_strncmp, __builtin_strstr]
  params: [left, right]
  reads: [left, right]
- name: [strcpy, strncpy, strcat, strncat,
         __builtin_strcpy, __builtin_strncpy, __builtin_strcat, __builtin_strncat]
  params: [dst, src]
  reads: [src]
  writes: [dst]
  returns: dst
- name: [stpcpy, stpncpy]
  params: [dst, src]
  reads: [src]
  writes: [dst]
- name: [strtok, strtok_r]
  params: [text, delimiters]
  reads: [delimiters]
  writes: [text]
  keeps: [text]

# Files

- name: [fread, fread_unlocked, fgets]
  params: [buffer]
  writes: [buffer]
- name: [fwrite, fwrite_unlocked, fputs, puts, perror]
  params: [buffer]
  reads: [buffer]
- name: [read, pread, pread64, recv, recvfrom]
  params: [descriptor, buffer, count]
  writes: [buffer]
- name: [write, pwrite, pwrite64, send, sendto]
  params: [descriptor, buffer, count]
  reads: [buffer]
- name: [readv, preadv]
  params: [descriptor, parts]
  writes: [parts->iov_base]
  keeps: [parts]
- name: [writev, pwritev]
  params: [descriptor, parts]
  reads: [parts, parts->iov_base]
- name: [fopen, fopen64, freopen, popen]
  params: [path, mode]
  reads: [path, mode]
- name: [open, open64, creat, access, stat, stat64, lstat, mkdir, unlink, opendir, getenv, system]
  params: [text]
  reads: [text]
- name: [fclose, fflush, fseek, fseeko, ftell, ftello, rewind, feof, ferror, fileno, fgetc, getc]
  params: [stream]
  ignores: [stream]

# Formatted text

- name: [printf, __builtin_printf]
  params: [format]
  handler: format
- name: [fprintf, dprintf, __builtin_fprintf]
  params: [stream, format]
  handler: format
- name: [sprintf, __builtin_sprintf]
  params: [buffer, format]
  writes: [buffer]
  handler: format
- name: [snprintf, __builtin_snprintf]
  params: [buffer, size, format]
  writes: [buffer]
  handler: format
- name: asprintf
  params: [result, format]
  allocate: {into: "*result", memory: pageable, align: 16, released-by: [free, realloc]}
  handler: format
- name: [vsprintf, vsnprintf, strftime]
  params: [buffer]
  writes: [buffer]
- name: scanf
  params: [format]
  handler: scan
- name: fscanf
  params: [stream, format]
  handler: scan
- name: sscanf
  params: [text, format]
  reads: [text]
  handler: scan

# Sorting and searching

- name: [qsort, qsort_r]
  params: [base]
  writes: [base]
# Only the comparison function dereferences the key, and it need not.
- name: bsearch
  params: [key, base]
  reads: [base]

# Clocks and random numbers

- name: [time, gettimeofday, rand_r, getrandom]
  params: [result]
  writes: [result]
- name: [clock_gettime, getrusage]
  params: [_, result]
  writes: [result]

# Threads

- name: pthread_create
  params: [thread, attributes, start, argument]
  keeps: [start, argument]
