(identifier) @use
[(attribute attribute: (_) @not_variable) (keyword_argument name: (_) @not_variable)]

[(function_definition) (lambda)] @function
(function_definition name: (_) @function_name) @function
(parameters
  [
    (default_parameter name: (_) @parameter value: (_) @value)
    (dictionary_splat_pattern) @parameter
    (identifier) @parameter
    (list_splat_pattern) @parameter
    (typed_default_parameter name: (_) @parameter value: (_) @value)
    (typed_parameter . (_) @parameter)
  ])
(lambda_parameters (_) @parameter)

[
  (dictionary_comprehension)
  (generator_expression)
  (list_comprehension)
  (set_comprehension)
] @scope @loop
[
  (dictionary_comprehension (for_in_clause right: (_) @loop_items))
  (generator_expression (for_in_clause right: (_) @loop_items))
  (list_comprehension (for_in_clause right: (_) @loop_items))
  (set_comprehension (for_in_clause right: (_) @loop_items))
] @loop
(while_statement condition: (_) @loop_test) @loop
(for_statement left: (_) @hoist @change) @loop
(for_statement
  left: [
    (identifier)
    (pattern_list . (identifier) . (identifier))
    (tuple_pattern . (identifier) . (identifier))
  ] @loop_item
  right: (_) @loop_items)
[(for_statement alternative: (_)) (while_statement alternative: (_))] @unknown

(if_statement condition: (_) @test) @branch
(if_statement alternative: [(elif_clause condition: (_) @test) @clause (else_clause) @else])
(conditional_expression) @branch
(conditional_expression . (_) . (_) @test . (_) @else)
(boolean_operator left: (_) @before @test operator: "and") @branch
(boolean_operator left: (_) @before @test_not operator: "or") @branch

(break_statement) @break
(continue_statement) @continue
(return_statement) @return
(return_statement (_) @value) @return
[(await) (yield)] @jump
; After this, any print statement may print nothing.
(assignment left: (attribute) @jump (#any-of? @jump "sys.stdout"))
(raise_statement) @stop
(call function: (_) @_callee (#any-of? @_callee "exit" "sys.exit")) @stop

(global_statement (identifier) @global)
(nonlocal_statement (identifier) @global)
(assignment left: (_) @hoist @assign right: (_) @value)
(augmented_assignment left: (_) @append operator: "+=" right: (_) @value)
(augmented_assignment left: (_) @update right: (_) @value)
(for_in_clause left: (_) @declare @change)
(aliased_import alias: (_) @hoist @change)
(import_from_statement name: (dotted_name) @hoist @change)
(call
  function: (attribute object: (identifier) @push attribute: (_) @_method)
  arguments: (argument_list . (_) @value)
  (#any-of? @_method "append"))

(call function: (_) @callee) @call
(expression_statement (call) @statement)
(attribute attribute: (_) @clock (#any-of? @clock "Timer" "perf_counter" "process_time" "timeit"))
(call
  function: (identifier) @reflection
  (#any-of? @reflection "eval" "exec" "globals" "locals" "vars"))
(attribute attribute: (_) @reflection (#any-of? @reflection "__globals__" "f_globals" "modules"))
(dotted_name (identifier) @reflection (#any-of? @reflection "__main__"))
