[(function_definition) (macro_definition) (module_definition)] @function
(function_definition
  (signature
    [
      (call_expression) @signature
      (typed_expression . (call_expression) @signature)
      (where_expression . (call_expression) @signature)
      (where_expression . (typed_expression . (call_expression) @signature))
    ])) @function
(assignment . (call_expression) @signature) @function
; Quoted code does not run where it stands.
[(quote_expression) (quote_statement)] @skip

; A closure shares the variables around it, and may run any number of times.
[
  (arrow_function_expression)
  (comprehension_expression)
  (do_clause)
  (for_statement)
  (while_statement)
] @scope @loop
(let_statement) @scope
[(catch_clause) (if_statement) (ternary_expression) (try_statement)] @branch
(if_statement alternative: (_) @branch.else)
(if_statement condition: (_) @test)
(elseif_clause condition: (_) @test)
(binary_expression . (_) @test (operator) @_operator . (_) @branch (#any-of? @_operator "&&" "||"))

(for_binding . (_) @declare @change)
(do_clause . (argument_list) @declare @change)
(arrow_function_expression . (_) @declare @change)
(let_binding . (_) @declare @assign (operator) . (_) @value)
(global_statement
  [(identifier) @global (assignment . (_) @global) (compound_assignment_expression . (_) @global)])
(assignment . (_) @hoist @assign (operator) . (_) @value)
(compound_assignment_expression . (_) @change)
(compound_assignment_expression
  . (_) @append (operator) @_operator . (_) @value
  (#any-of? @_operator "*="))
(call_expression
  . (identifier) @_changer (argument_list . (identifier) @mutate)
  (#any-of? @_changer "append!" "empty!" "insert!" "pop!" "push!" "pushfirst!" "reverse!" "sort!"))

(call_expression . (identifier) @callee) @call
(macrocall_expression (macro_identifier) @callee) @call
