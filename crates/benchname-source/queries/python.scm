[(function_definition) (lambda)] @function
(function_definition name: (_) @function.name) @function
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

[(dictionary_comprehension) (generator_expression) (list_comprehension) (set_comprehension)] @scope
[(for_statement) (while_statement)] @loop
[(case_clause) (conditional_expression) (except_clause) (if_statement)] @branch
(if_statement alternative: (_) @branch.else)
(if_statement condition: (_) @test)
(elif_clause condition: (_) @test)
(try_statement body: (_) @branch)
(try_statement (else_clause) @branch)
(for_statement alternative: (_) @branch)
(while_statement alternative: (_) @branch)

(global_statement (identifier) @global)
(nonlocal_statement (identifier) @global)
(assignment left: (_) @hoist @assign right: (_) @value)
(augmented_assignment left: (_) @append operator: "+=" right: (_) @value)
(augmented_assignment left: (_) @change)
(named_expression name: (_) @hoist @change)
(for_statement left: (_) @hoist @change)
(for_in_clause left: (_) @declare @change)
(as_pattern_target) @hoist @change
(aliased_import alias: (_) @hoist @change)
(import_from_statement name: (dotted_name) @hoist @change)
(class_definition
  body: (_
    [(expression_statement (assignment left: (_) @foreign)) (function_definition name: (_) @foreign)]))
(call
  function: (attribute object: (identifier) @mutate attribute: (_) @_method)
  (#any-of? @_method "append" "clear" "extend" "insert" "pop" "remove" "reverse" "sort"))

(call function: (_) @callee) @call
