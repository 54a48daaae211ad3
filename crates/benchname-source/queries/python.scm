(identifier) @use
[(attribute attribute: (_) @foreign) (keyword_argument name: (_) @foreign)]

[(function_definition) (lambda)] @function
(function_definition name: (_) @function.name) @function
; What a decorator makes of a function is not known.
(decorated_definition definition: (function_definition name: (_) @foreign))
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
(while_statement condition: (_) @loop.test) @loop
(for_statement left: (_) @hoist @change) @loop
(for_statement
  left: [
    (identifier)
    (pattern_list . (identifier) . (identifier))
    (tuple_pattern . (identifier) . (identifier))
  ] @loop.item
  right: (_) @loop.items)
[(for_statement alternative: (_) @after @jump) (while_statement alternative: (_) @after @jump)]

(if_statement condition: (_) @test) @choice
(if_statement alternative: [(elif_clause condition: (_) @test) @clause (else_clause) @else])
(conditional_expression) @choice
(conditional_expression . (_) . (_) @test . (_) @else)
(boolean_operator left: (_) @before @test operator: "and") @choice
(boolean_operator left: (_) @before @test.not operator: "or") @choice
; A context manager may swallow an exception, or send the output elsewhere.
(with_statement (with_clause) @before) @choice
(try_statement (except_clause) @catch) @choice
(try_statement [(else_clause) @catch (finally_clause) @after @finally])
(match_statement subject: (_) @subject body: (_ (case_clause) @clause)) @choice
(match_statement body: (_ (case_clause (case_pattern [(integer) (string)] @case) !guard)))
(match_statement
  body: (_ (case_clause (case_pattern) @_pattern !guard) @else)
  (#any-of? @_pattern "_"))

(break_statement) @break
(continue_statement) @continue
(return_statement) @return
(return_statement (_) @value) @return
[(await) (yield)] @suspend
; After this, any print statement may print nothing.
(assignment left: (attribute) @jump (#any-of? @jump "sys.stdout"))
(raise_statement) @stop
(call function: (_) @_callee (#any-of? @_callee "exit" "sys.exit")) @stop

(global_statement (identifier) @global)
(nonlocal_statement (identifier) @global)
(assignment left: (_) @hoist @assign right: (_) @value)
(augmented_assignment left: (_) @append operator: "+=" right: (_) @value)
(augmented_assignment left: (_) @update right: (_) @value)
(named_expression name: (_) @hoist @change)
(for_in_clause left: (_) @declare @change)
(as_pattern_target) @hoist @change
(case_pattern (dotted_name . (identifier) @hoist @change))
(delete_statement (_) @change)
(aliased_import alias: (_) @hoist @change)
(import_from_statement name: (dotted_name) @hoist @change)
(class_definition body: (_) @class)
(class_definition body: (_ (function_definition name: (_) @foreign)))
(class_definition
  body: (_ (function_definition name: (_) @_name) @implicit)
  (#any-of? @_name "__del__" "__enter__" "__exit__" "__iter__" "__next__"))
(call
  function: (attribute object: (identifier) @push attribute: (_) @_method)
  arguments: (argument_list . (_) @value)
  (#any-of? @_method "append"))
(call
  function: (attribute
    object: [(attribute) (call) (identifier) (subscript)] @mutate
    attribute: (_) @_method)
  (#any-of? @_method
    "append" "clear" "extend" "insert" "pop" "popitem" "remove" "reverse" "setdefault" "sort"
    "update"))

(call function: (_) @callee) @call
(expression_statement (call) @statement)
(attribute attribute: (_) @clock (#any-of? @clock "Timer" "perf_counter" "process_time" "timeit"))
(call function: (identifier) @reflection (#any-of? @reflection "eval" "locals" "vars"))
(call function: (identifier) @reflection.write (#any-of? @reflection.write "exec" "globals"))
