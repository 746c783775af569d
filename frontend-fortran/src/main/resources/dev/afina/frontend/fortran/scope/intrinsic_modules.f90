! The constants of the intrinsic modules that can be kinds, as gfortran has them on 64-bit targets.
module iso_fortran_env
  integer, parameter :: int8 = 1, int16 = 2, int32 = 4, int64 = 8
  integer, parameter :: real32 = 4, real64 = 8, real128 = 16
  integer, parameter :: input_unit = 5, output_unit = 6, error_unit = 0
  integer, parameter :: iostat_end = -1, iostat_eor = -2
  integer, parameter :: character_storage_size = 8, file_storage_size = 8
end module

module iso_c_binding
  integer, parameter :: c_signed_char = 1, c_short = 2, c_int = 4, c_long = 8, c_long_long = 8
  integer, parameter :: c_size_t = 8, c_intptr_t = 8, c_ptrdiff_t = 8, c_intmax_t = 8
  integer, parameter :: c_int8_t = 1, c_int16_t = 2, c_int32_t = 4, c_int64_t = 8
  integer, parameter :: c_float = 4, c_double = 8, c_float128 = 16, c_bool = 1
  integer, parameter :: c_float_complex = 4, c_double_complex = 8
end module
