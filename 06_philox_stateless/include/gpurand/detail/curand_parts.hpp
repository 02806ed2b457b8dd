// Many programs also include a part of cuRAND's device header, such as curand_uniform.h, which
// would clash with ours. These are the guards of those parts, so including one now does nothing.
#pragma once

#define CURAND_DISCRETE_H_
#define CURANDDISCRETE_H_
#define CURAND_GLOBALS_H
#define CURAND_LOGNORMAL_H_
#define CURAND_MTGP32_H
#define CURAND_MTGP32_HOST_H
#define CURAND_MTGP32_KERNEL_H
#define CURAND_MTGP32DC_P_11213_H
#define CURAND_NORMAL_H_
#define CURAND_PHILOX4X32_X__H_  // NOLINT(bugprone-reserved-identifier)
#define CURAND_POISSON_H_
#define CURAND_UNIFORM_H_
