"""Growing trees. `splitting` holds the rules; `growing` is the pipeline that applies them."""
