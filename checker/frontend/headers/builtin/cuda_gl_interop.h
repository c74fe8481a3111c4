// Sharing buffers with OpenGL. GLuint and GLenum are spelt out, so that
// OpenGL's own headers need not be installed.

#pragma once

#include "cuda_runtime_api.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned,
                                         unsigned);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *, unsigned,
                                        unsigned, unsigned);
cudaError_t cudaGLSetGLDevice(int);
cudaError_t cudaGLRegisterBufferObject(unsigned);
cudaError_t cudaGLUnregisterBufferObject(unsigned);
cudaError_t cudaGLMapBufferObject(void **, unsigned);
cudaError_t cudaGLUnmapBufferObject(unsigned);

#ifdef __cplusplus
}
#endif
