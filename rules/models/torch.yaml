# PyTorch. A later pattern wins over an earlier one. `ArrayRef` and the accessors are followed by
# their code, and need no rows.

- name: "{at,c10,caffe2,torch}::*"
  handler: tensor-function

- name:
    - "at::{Tensor,TensorBase}::{Tensor,TensorBase,~Tensor,~TensorBase,operator=,reset}"
  handler: tensor-object
- name:
    - "at::{Tensor,TensorBase}::{data,data_ptr,const_data_ptr,mutable_data_ptr}"
    - "at::{Tensor,TensorBase}::{size,stride,sizes,strides,numel,dim,ndimension,storage_offset}"
    - "at::{Tensor,TensorBase}::{defined,is_contiguous,is_pinned,element_size,itemsize,nbytes}"
    - "at::{Tensor,TensorBase}::{accessor,packed_accessor*,generic_packed_accessor}"
    - "at::{size,stride,numel}"
  handler: tensor-query
- name:
    - "at::{Tensor,TensorBase}::{options,device,dtype,scalar_type,type,is_cuda,is_cpu}"
    - "{c10::TensorOptions,c10::Device,at::DeprecatedTypeProperties,caffe2::TypeMeta}::*"
    - "{c10,at}::{device,device_index,dtype,layout,memory_format,requires_grad,CUDA,CPU}"
    - "c10::{typeMetaToScalarType,scalarTypeToTypeMeta}"
  handler: tensor-options
- name: c10::Scalar::Scalar
  handler: tensor-scalar
- name: c10::IListRef::IListRef
  handler: tensor-list

- name:
    - "{at,torch}::{empty,zeros,ones,full,rand,randn,randint}{,_like}"
    - "{at,torch}::{empty_strided,arange,linspace,logspace,eye,randperm,tensor,scalar_tensor}"
    - "at::Tensor::new_{empty,zeros,ones,full,empty_strided}"
  handler: tensor-factory
- name: "{at,torch}::from_blob"
  handler: tensor-blob
- name:
    - "at::{Tensor,TensorBase}::{to,cpu,cuda,toType,type_as,contiguous,clone,pin_memory}"
    - at::clone
  handler: tensor-conversion
- name:
    - "at::{,Tensor::}{view,view_as,reshape,reshape_as,flatten,squeeze,unsqueeze,detach,alias}"
    - "at::{,Tensor::}{narrow,slice,select,t,transpose,permute,expand,expand_as,as_strided,diagonal}"
    - 'at::{Tensor,TensorBase}::operator\[\]'
  handler: tensor-view
- name: "at::Tensor::{resize_,resize_as_}"
  handler: tensor-resize

# None of these waits for the GPU, or returns a view.
- name:
    - "{at,torch}::operator{+,-,[*],/,%,&,|,^,<,<=,>,>=,==,!=}"
    - "at::{Tensor,TensorBase}::operator{-,~}"
    - "at::{,Tensor::}{add,sub,mul,div,neg,abs,pow,sqrt,rsqrt,square,reciprocal,exp,log,sin,cos}"
    - "at::{,Tensor::}{tanh,sigmoid,relu,gelu,silu,softmax,log_softmax,clamp,floor,ceil,round}"
    - "at::{,Tensor::}{eq,ne,lt,le,gt,ge,minimum,maximum,masked_fill,flip,cumsum,tril,triu}"
  handler: tensor-elementwise
- name:
    - "at::{,Tensor::}{sum,mean,prod,amax,amin,argmax,argmin,max,min,norm,mm,bmm,mv,matmul,addmm}"
    - "at::{,Tensor::}{index_select,gather,repeat,cat,stack}"
  handler: tensor-result
- name:
    - "at::{,Tensor::}{zero_,fill_,copy_,add_,sub_,mul_,div_,neg_,clamp_,masked_fill_}"
    - "at::Tensor::{uniform_,normal_,random_,index_add_,index_fill_,scatter_,scatter_add_}"
    - "at::{Tensor,TensorBase}::operator{+,-,[*],/}="
  handler: tensor-update
- name: "at::{,Tensor::}{item,equal,allclose,is_nonzero}"
  handler: tensor-download

- name:
    - "c10::cuda::{getCurrentCUDAStream,getDefaultCUDAStream,setCurrentCUDAStream}"
    - "c10::cuda::{getStreamFromPool,getStreamFromExternal,stream_synchronize}"
    - "c10::cuda::CUDAStream::{CUDAStream,stream,unwrap,synchronize,operator *}"
    - "c10::{cuda::CUDA,cuda::OptionalCUDA,cuda::CUDAMulti,,Optional,Multi}StreamGuard::*"
  handler: tensor-stream

- name:
    - "c10::{cuda::CUDA,cuda::OptionalCUDA,Device,OptionalDevice}Guard::*"
    - "c10::cuda::{c10_cuda_check_implementation,current_device,device_count}"
    - "at::cuda::{getCurrentDeviceProperties,getDeviceProperties,warp_size}"
    - at::device_of
    - "c10::Scalar::~Scalar"
    - "c10::detail::{torchCheckFail,torchCheckMsgImpl,torchInternalAssertFail}"
  handler: tensor-inert

# The stable ABI, whose operators are free functions.
- name: "torch::stable::Tensor::{Tensor,~Tensor,operator=}"
  handler: tensor-object
- name:
    - "torch::stable::Tensor::{data_ptr,const_data_ptr,mutable_data_ptr,storage_offset,element_size}"
    - "torch::stable::Tensor::{size,stride,sizes,strides,numel,dim,defined,is_contiguous}"
    - torch::stable::is_pinned
  handler: tensor-query
- name: ["torch::stable::Tensor::{device,scalar_type,is_cuda,is_cpu}", "torch::stable::Device::*"]
  handler: tensor-options
- name: "torch::stable::{empty,empty_like,full,new_empty,new_zeros}"
  handler: tensor-factory
- name: torch::stable::from_blob
  handler: tensor-blob
- name: "torch::stable::{to,clone,contiguous}"
  handler: tensor-conversion
- name: "torch::stable::{view,reshape,flatten,squeeze,unsqueeze,narrow,select,transpose,permute}"
  handler: tensor-view
- name: "torch::stable::{subtract,floor_divide,bitwise_*}"
  handler: tensor-elementwise
- name: "torch::stable::{amax,matmul,index_select}"
  handler: tensor-result
- name: "torch::stable::{zero_,fill_,copy_}"
  handler: tensor-update
- name: aoti_torch_get_current_cuda_stream
  handler: tensor-stream
- name: ["torch::stable::accelerator::DeviceGuard::*", torch::headeronly::detail::stdTorchCheckMsgImpl]
  handler: tensor-inert

# Atomics for every dtype, from ATen/cuda/Atomic.cuh.
- name: "gpuAtomic{Add,AddNoReturn,Mul,Max,Min}"
  params: [address]
  atomic: [address]
