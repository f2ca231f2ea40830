"""What users bring, turned into clean arrays or an `InputError`. Later layers trust it."""
