[
  (arrow_function)
  (function_declaration)
  (function_expression)
  (generator_function)
  (generator_function_declaration)
  (method_definition)
] @function
(function_declaration name: (identifier) @function.name) @function
(variable_declarator
  name: (identifier) @function.name
  value: [(arrow_function) (function_expression)] @function)
(arrow_function parameter: (_) @parameter)
(formal_parameters [(array_pattern) (identifier) (object_pattern) (rest_pattern)] @parameter)
(formal_parameters (assignment_pattern left: (_) @parameter right: (_) @value))

[(catch_clause) (for_in_statement) (for_statement) (statement_block) (switch_body)] @scope
[(do_statement) (for_in_statement) (for_statement) (while_statement)] @loop
(for_statement initializer: (_) @loop.start)
(for_statement increment: (_) @branch)
[(catch_clause) (if_statement) (switch_case) (switch_default) (ternary_expression)] @branch
(if_statement alternative: (_) @branch.else)
(ternary_expression alternative: (_) @branch.else)
(if_statement condition: (_) @test)
(ternary_expression condition: (_) @test)
(switch_statement value: (_) @test)
(try_statement body: (_) @branch)
(binary_expression operator: ["&&" "||" "??"] right: (_) @branch)

(variable_declaration (variable_declarator name: (_) @hoist))
(lexical_declaration (variable_declarator name: (_) @declare))
(catch_clause parameter: (_) @declare)
(class_declaration name: (_) @hoist)
(for_in_statement kind: ["const" "let"] left: (_) @declare)
(for_in_statement kind: "var" left: (_) @hoist)
(for_in_statement left: (_) @change)

(variable_declarator name: (_) @assign value: (_) @value)
(variable_declarator
  name: (object_pattern
    [
      (shorthand_property_identifier_pattern) @assign @member
      (pair_pattern key: (property_identifier) @member value: (identifier) @assign)
    ])
  value: (_) @value)
(assignment_expression left: (_) @assign right: (_) @value)
(augmented_assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(augmented_assignment_expression left: (_) @change right: (_) @value)
(update_expression argument: (_) @change)
(call_expression
  function: (member_expression object: (identifier) @mutate property: (_) @_method)
  (#any-of? @_method "copyWithin" "fill" "pop" "push" "reverse" "shift" "sort" "splice" "unshift"))

(import_statement
  (import_clause
    [
      (identifier) @declare @constant
      (namespace_import (identifier) @declare @constant)
      (named_imports (import_specifier name: (identifier) @declare @constant @member !alias))
      (named_imports
        (import_specifier name: [(identifier) "default"] @member alias: (_) @declare @constant))
    ])) @value

(call_expression function: [(call_expression) (identifier)] @callee) @call
; A call whose callback is half-typed falls apart, but its name is whole.
(ERROR (identifier) @callee . "(" . (_) @call . ",")
