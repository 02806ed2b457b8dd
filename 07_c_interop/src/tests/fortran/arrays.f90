! What the module adds to C: arrays and their sections, generic names, and errors.
program arrays
  use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int32_t, c_int64_t, c_loc, c_size_t
  ! allow(use-all)
  use gpurand
  implicit none (type, external)
  type(gpurand_position), parameter :: at = gpurand_position(seed=1, stream=2)
  real(c_float) :: expected(24)
  integer :: stat

  call gpurand_fill_uniform(at, 1.0, 2.0, expected)
  call any_rank_is_filled_in_the_order_of_memory
  call a_section_with_gaps_is_refused
  call a_component_is_filled_or_refused
  call an_assumed_size_is_refused(expected)
  call unsigned_values_keep_their_bits
  call no_count_or_bound_wraps_round
  call a_parameter_may_be_an_array
  call tables_know_their_sizes
  call a_generator_gives_fresh_positions
  call an_error_has_its_status_and_text
  call gpurand_fill_normal(at, 0.0, -1.0, expected)  ! which must stop the program

contains

  subroutine check(holds, claim)
    logical, intent(in) :: holds
    character(*), intent(in) :: claim

    if (.not. holds) error stop claim
  end subroutine check

  logical function same(a, b)
    real(c_float), intent(in) :: a(:), b(:)

    same = all(transfer(a, [0]) == transfer(b, [0]))
  end function same

  subroutine any_rank_is_filled_in_the_order_of_memory
    real(c_float) :: cube(0:1, 3, 4), one

    call gpurand_fill_uniform(at, 1.0, 2.0, cube)
    call check(same([cube], expected), "a cube")
    call gpurand_fill_uniform(gpurand_position(1, 2, index=6), low=1.0, high=2.0, out=cube(:, :, 1))
    call check(same([cube], [expected(7:12), expected(7:)]), "a plane, from an index")
    call gpurand_fill_uniform(at, 1.0, 2.0, one, on=gpurand_cpu())
    call check(same([one], expected(:1)), "a scalar")
    call gpurand_fill_uniform(at, 1.0, 2.0, cube(:, 2:1, :), stat=stat)
    call check(stat == GPURAND_OK, "an empty section")
  end subroutine any_rank_is_filled_in_the_order_of_memory

  subroutine a_section_with_gaps_is_refused
    real(c_float) :: grid(4, 6)
    integer :: stats(5)

    grid = 0
    call gpurand_fill_uniform(at, 1.0, 2.0, grid(2, :), stat=stats(1))
    call gpurand_fill_uniform(at, 1.0, 2.0, grid(1:3, :), stat=stats(2))
    call gpurand_fill_uniform(at, 1.0, 2.0, grid(4:1:-1, 1), stat=stats(3))
    call gpurand_fill_exponential(at, expected(1:8:2), grid(:, 1), stat=stats(4))
    call gpurand_fill_dropout(at, 0.5, expected(1:8:2), grid(:, 1), stat=stats(5))
    call check(all(stats == GPURAND_NOT_CONTIGUOUS) .and. all(grid < 1), "sections with gaps")
  end subroutine a_section_with_gaps_is_refused

  ! A compiler may pass these where they lie, or as a contiguous copy.
  subroutine a_component_is_filled_or_refused
    type :: particle
      real(c_float) :: x, mass
    end type particle
    type(particle), target :: particles(24)
    real(c_float), pointer :: xs(:)

    particles = particle(0, 0)
    call gpurand_fill_uniform(at, 1.0, 2.0, particles%x, stat=stat)
    call check(stat == GPURAND_NOT_CONTIGUOUS .or. same(particles%x, expected), "a component")
    particles%x = 0
    xs => particles%x
    call gpurand_fill_uniform(at, 1.0, 2.0, xs, stat=stat)
    call check(stat == GPURAND_NOT_CONTIGUOUS .or. same(particles%x, expected), "a pointer to one")
    call check(all(particles%mass < 1), "the other component")
  end subroutine a_component_is_filled_or_refused

  subroutine an_assumed_size_is_refused(values)
    ! allow(assumed-size)
    real(c_float), intent(inout) :: values(2, *)

    call gpurand_fill_uniform(at, 1.0, 2.0, values, stat=stat)
    call check(stat == GPURAND_WRONG_SIZE, "an assumed size")
  end subroutine an_assumed_size_is_refused

  subroutine unsigned_values_keep_their_bits
    integer(c_int32_t) :: words(2), dice(99)

    call gpurand_fill_bits(gpurand_position(), words)  ! Random123's 6627e8d5 and e169c58d
    call check(all(words == [1713891541, -513161843]), "words")
    call gpurand_fill_integers(at, -1, 1, .true., dice)
    call check(minval(dice) == -1 .and. maxval(dice) == 1, "the generic name is the signed fill")
  end subroutine unsigned_values_keep_their_bits

  subroutine no_count_or_bound_wraps_round
    integer(c_int32_t) :: counts(2)
    integer(c_int64_t) :: wide(2)
    integer :: stats(3)

    counts = 7
    call gpurand_fill_poisson(at, 3e9_c_double, counts, stat=stats(1))
    call gpurand_fill_poisson(at, [1.0_c_double, 3e9_c_double], counts, stat=stats(2))
    call gpurand_fill_permutation(at, 2_c_int64_t**31 + 1, counts, stat=stats(3))
    call check(all(stats == GPURAND_NEEDS_64_BITS), "values past 2^31")
    call gpurand_fill_binomial(at, -10**9, 0.5_c_double, counts, stat=stats(1))
    call gpurand_fill_binomial(at, [5, -10**9], 0.5_c_double, counts, stat=stats(2))
    call check(all(stats(:2) == GPURAND_BAD_BINOMIAL), "negative trials")
    call gpurand_fill_below(at, -5, counts, stat=stat)
    call check(stat == GPURAND_BAD_BOUND .and. all(counts == 7), "a negative bound")
    call gpurand_fill_poisson(at, 2e9_c_double, counts)
    call gpurand_fill_poisson(at, 3e9_c_double, wide)
    call check(all(counts > 10**9) .and. all(wide > huge(counts)), "the largest means")
    call gpurand_fill_permutation(at, 2_c_int64_t**31, counts)
    call check(all(counts >= 0), "the largest permutation")
  end subroutine no_count_or_bound_wraps_round

  subroutine a_parameter_may_be_an_array
    real(c_float), target :: lows(24), values(24)

    lows = [spread(1.0, 1, 12), spread(-5.0, 1, 12)]
    call gpurand_fill_uniform_each(at, lows, 2.0, values)
    call check(same(values(:12), expected(:12)) .and. any(values(13:) < 1), "a low for each")
    stat = gpurand_uniform_each_f32(at, gpurand_param_f32(array=c_loc(lows)), &
                                    gpurand_param_f32(2.0), c_loc(lows), 24_c_size_t, gpurand_cpu())
    call check(stat == GPURAND_OK .and. same(lows, values), "the same by addresses")
    call gpurand_fill_uniform_each(at, lows(2:), 2.0, values, stat=stat)
    call check(stat == GPURAND_WRONG_SIZE, "too few parameters")
    call gpurand_fill_dropout(at, 0.5, expected, values)
    call check(any(values < 1) .and. any(values > 1) .and. &
               same(values, merge(2 * expected, 0.0, values > 1)), "dropout")
  end subroutine a_parameter_may_be_an_array

  subroutine tables_know_their_sizes
    real(c_double), parameter :: weights(3) = [0, 0, 1]
    integer(c_int32_t), allocatable :: table(:)
    integer(c_int32_t) :: items(9)
    real(c_float) :: points(2, 3)
    integer :: i

    allocate (table(gpurand_alias_table_size(3_c_size_t)))
    stat = gpurand_alias_table_u32(weights, 3_c_size_t, table, size(table, kind=c_size_t))
    call gpurand_fill_discrete(at, table, items)
    call check(stat == GPURAND_OK .and. all(items == 2), "a choice counts from 0")
    call gpurand_fill_permutation(at, 9_c_int64_t, items)
    call check(all([(count(items == i) == 1, i = 0, 8)]), "a permutation")

    table = spread(0, 1, 2 * GPURAND_SOBOL_WORDS_PER_DIMENSION)
    stat = gpurand_sobol_table(2, table)
    call gpurand_fill_sobol(at, table, 2, GPURAND_SOBOL_PLAIN, points)
    call check(stat == GPURAND_OK .and. same([points], [0, 0, 2, 2, 3, 1] / 4.0), "Sobol points")
    call gpurand_fill_sobol(at, table, 3, GPURAND_SOBOL_PLAIN, points, stat=stat)
    call check(stat == GPURAND_WRONG_SIZE, "a short table")
    call gpurand_fill_sobol(at, table, 2, GPURAND_SOBOL_PLAIN, expected(:5), stat=stat)
    call check(stat == GPURAND_WRONG_SIZE, "half a point")
    call gpurand_fill_sobol(at, table, 0, GPURAND_SOBOL_PLAIN, points, stat=stat)
    call check(stat == GPURAND_BAD_SOBOL, "no dimensions")
  end subroutine tables_know_their_sizes

  subroutine a_generator_gives_fresh_positions
    type(gpurand_generator), target :: generator
    type(gpurand_position) :: first, second

    stat = gpurand_generator_for_owner(-7_c_int64_t, 1_c_int64_t, generator)
    stat = stat + gpurand_take(generator, 3_c_int64_t, first)
    stat = stat + gpurand_advance(c_loc(generator), 2_c_int64_t, gpurand_cpu())
    second = gpurand_next_position(generator)
    call check(stat == GPURAND_OK .and. second%seed == -7 .and. first%stream == 2_c_int64_t**44 &
               .and. second%stream == first%stream + 5, "positions")
  end subroutine a_generator_gives_fresh_positions

  subroutine an_error_has_its_status_and_text
    real(c_float) :: values(24)

    values = expected
    call gpurand_fill_gamma(at, shape=-1.0, scale=1.0, out=values, stat=stat)
    call check(stat == GPURAND_BAD_GAMMA .and. same(values, expected), "a bad parameter")
    call check(index(gpurand_status_text(stat), "shape") > 0, "its text")
    call check(index(gpurand_status_text(GPURAND_NOT_CONTIGUOUS), "contiguous") > 0, "our own text")
  end subroutine an_error_has_its_status_and_text

end program arrays
