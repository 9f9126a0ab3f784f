// The least that lets clang compile CUDA and HIP without an SDK.
#define DEVICE __attribute__((device))
#define KERNEL extern "C" __attribute__((global))
#define SHARED __attribute__((shared))
#ifdef __NVPTX__
#define THREAD(axis) __nvvm_read_ptx_sreg_tid_##axis()
#define BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#define WIDTH __nvvm_read_ptx_sreg_ntid_x()
#define SYNC __syncthreads()
#else
#define THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define WIDTH __builtin_amdgcn_workgroup_size_x()
#define SYNC __builtin_amdgcn_s_barrier()
#endif
