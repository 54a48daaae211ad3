(identifier) @use
[(field_expression value: (_) . (identifier) @not_variable) (macro_identifier (identifier) @not_variable)]

[(arrow_function_expression) (function_definition)] @function
(function_definition
  (signature
    [
      (call_expression . (identifier) @function_name)
      (_ . (call_expression . (identifier) @function_name))
      (where_expression . (typed_expression . (call_expression . (identifier) @function_name)))
    ])) @function
(signature
  (call_expression (argument_list (named_argument (operator) . (_) @value) @parameter)))
(signature
  [
    (call_expression (argument_list (_) @parameter))
    (_ . (call_expression (argument_list (_) @parameter)))
    (where_expression . (typed_expression . (call_expression (argument_list (_) @parameter))))
  ])
(assignment . (call_expression . (identifier) @function_name)) @function
(assignment
  . (call_expression (argument_list (named_argument (operator) . (_) @value) @parameter)))
(assignment . (call_expression (argument_list (_) @parameter)))
(arrow_function_expression . (_) @declare @change)
; Quoted code does not run where it stands. It may run later, as a function without a name does.
[(quote_expression) (quote_statement)] @function

[(comprehension_expression) (for_statement) (while_statement)] @scope @loop
; In a script, a loop at the top level has variables of its own.
(source_file
  [(for_statement (assignment . (identifier) @declare)) (while_statement (assignment . (identifier) @declare))])
(while_statement condition: (_) @loop_test)
(comprehension_expression (for_clause (for_binding (operator) . (_) @loop_items))) @loop
(for_statement
  (for_binding
    . [(identifier) (tuple_expression . (identifier) . (identifier))] @loop_item
    (operator) . (_) @loop_items))

(if_statement condition: (_) @test) @branch
(if_statement alternative: [(elseif_clause condition: (_) @test) @clause (else_clause) @else])
(ternary_expression . (_) @test . (_) . (_) @else) @branch
(binary_expression . (_) @before @test . (operator) @_operator (#any-of? @_operator "&&")) @branch
(binary_expression
  . (_) @before @test_not . (operator) @_operator
  (#any-of? @_operator "||")) @branch

(break_statement) @break
(continue_statement) @continue
(return_statement) @return
(return_statement (_) @value) @return
(call_expression . (identifier) @_callee (#any-of? @_callee "error" "exit" "throw")) @stop
(macro_identifier (identifier) @jump (#any-of? @jump "goto"))

(for_binding . (_) @declare @change)
; An assignment converts to a declared type.
[
  (assignment . (typed_expression . (identifier) @ambiguous))
  (global_statement (typed_expression . (identifier) @ambiguous))
  (local_statement (typed_expression . (identifier) @ambiguous))
]
(global_statement
  [(identifier) @global (assignment . (_) @global) (compound_assignment_expression . (_) @global)])
(local_statement [(identifier) @declare (assignment . (_) @declare)])
(assignment
  . [
    (field_expression)
    (identifier)
    (index_expression)
    (open_tuple)
    (tuple_expression)
    (typed_expression)
  ] @hoist @assign
  (operator) . (_) @value)
(compound_assignment_expression . (_) @update (operator) . (_) @value)
(compound_assignment_expression
  . (_) @append (operator) @_operator . (_) @value
  (#any-of? @_operator "*="))
(call_expression
  . (identifier) @_callee (argument_list . (identifier) @push . (_) @value)
  (#any-of? @_callee "push!"))

[(broadcast_call_expression . (_) @callee) (call_expression . (_) @callee)] @call
(macrocall_expression (macro_identifier) @callee) @call
[
  (compound_statement (call_expression) @statement)
  (else_clause (call_expression) @statement)
  (for_statement (call_expression) @statement)
  (function_definition (call_expression) @statement)
  (if_statement (call_expression) @statement)
  (source_file (call_expression) @statement)
  (while_statement (call_expression) @statement)
]
(macro_identifier (identifier) @clock (#any-of? @clock "belapsed" "benchmark" "elapsed" "time"))
; A macro may run its arguments any number of times.
(macrocall_expression
  (macro_identifier (identifier) @_macro) (macro_argument_list) @unknown
  (#not-any-of? @_macro "printf" "sprintf"))
(macro_identifier (identifier) @reflection (#any-of? @reflection "eval"))
(call_expression
  . (identifier) @reflection (argument_list . [(call_expression) (identifier) (index_expression)])
  (#any-of? @reflection "eval"))
