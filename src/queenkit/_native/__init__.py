"""The compiled kernels: one module for each bindings.cpp of native/."""
