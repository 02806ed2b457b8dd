"""One module for each kind of array. `_arrays.Kind` says what their functions do."""
