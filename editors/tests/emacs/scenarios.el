;;; scenarios.el --- What a user does in Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each scenario runs in an Emacs of its own.  An error fails the test.

;;; Code:

(require 'benchname)
(require 'cl-lib)
(require 'ert)

(setq make-backup-files nil
      eglot-connect-timeout 120
      jsonrpc-default-request-timeout 120
      backtrace-on-error-noninteractive nil)

(defconst scenario-benchmark "scale/benchmark/benchmark.js")
(defconst scenario-name "@stdlib/scale::strided:len={len},dtype={dt}")

;; TypeScript would otherwise fetch types from the network.
(defconst scenario-typescript-options
  '(:disableAutomaticTypingAcquisition t :tsserver (:useSyntaxServer "never")))

(defmacro scenario-eventually (form)
  "Wait until FORM is non-nil, and return its value."
  `(let ((deadline (+ (float-time) 120)) value)
     (while (not (setq value ,form))
       (when (> (float-time) deadline)
         (error "Gave up waiting for %S" ',form))
       ;; A batch Emacs is never idle, and the clients send changes when it is.
       (mapc #'timer-event-handler (copy-sequence timer-idle-list))
       (accept-process-output nil 0.05))
     value))

(defun scenario-open (file)
  "Visit FILE of the test's packages."
  (find-file (expand-file-name file (getenv "STDLIB"))))

(defun scenario-go-to (text)
  "Move to the start of the first TEXT."
  (goto-char (point-min))
  (search-forward text)
  (goto-char (match-beginning 0)))

(defun scenario-find (words)
  "Return the diagnostic whose message has WORDS, if there is one."
  (cl-find-if (lambda (it) (string-search words (flymake-diagnostic-text it)))
              (flymake-diagnostics)))

(defun scenario-see-disorder ()
  "Wait for the diagnostic about order, check its place, and go there."
  (flymake-start)
  (let ((found (scenario-eventually (scenario-find "names have the order"))))
    (should (equal (buffer-substring (flymake-diagnostic-beg found) (flymake-diagnostic-end found))
                   "len=%d,dtype=%s"))
    (goto-char (flymake-diagnostic-beg found))))

(defun scenario-start-eglot ()
  "Open the benchmark, and start Eglot as a mode hook does."
  (scenario-open scenario-benchmark)
  (eglot-ensure)
  (run-hooks 'post-command-hook)
  (scenario-eventually (eglot-managed-p)))

(defun scenario-eglot-hover ()
  "Return the hover that Eglot gives to ElDoc."
  (let (text)
    (eglot-hover-eldoc-function (lambda (it &rest _) (setq text it)))
    (scenario-eventually text)))

(defun scenario-eglot ()
  "Use benchname as Eglot's server."
  (benchname-setup-eglot)
  (require 'eglot)
  (setq eglot-confirm-server-edits nil)
  (scenario-start-eglot)
  (scenario-see-disorder)
  (should (string-search scenario-name (scenario-eglot-hover)))
  (eglot-execute (eglot-current-server)
                 (cl-find "Reorder the parameters" (eglot-code-actions (point))
                          :key (lambda (it) (plist-get it :title)) :test #'equal))
  (scenario-eventually (not (flymake-diagnostics)))
  (scenario-go-to "dtype")
  (eglot-rename "xtype")
  (save-some-buffers t)
  (dolist (extension '("js" "c" "cpp" "f" "py"))
    (scenario-open (concat "sin/benchmark/benchmark." extension))
    (flymake-start)
    (scenario-eventually (scenario-find "`len`")))
  (eglot-shutdown (eglot-current-server) nil 120))

(defun scenario-eglot-manifest ()
  "Start Eglot in a package.json."
  (benchname-setup-eglot)
  (let ((scenario-benchmark "scale/package.json"))
    (scenario-start-eglot))
  (scenario-eventually
   (cl-find-if (lambda (it) (string-suffix-p "benchmark.js" (car it))) flymake-list-only-diagnostics))
  (should (zerop (hash-table-count file-notify-descriptors))))

(defun scenario-type-unfinished-word ()
  "Add the start of a parameter to the first name."
  (scenario-see-disorder)
  (scenario-go-to "', pkg, dt")
  (mapc (lambda (key) (self-insert-command 1 key)) ",start"))

(defun scenario-eglot-typing ()
  "Type faster than Eglot sends its changes, and then pause."
  (benchname-setup-eglot)
  (scenario-start-eglot)
  (scenario-type-unfinished-word)
  (let ((pause-end (+ (float-time) 3)))
    (scenario-eventually (> (float-time) pause-end)))
  (should-not (scenario-find "`start`"))
  (goto-char (point-max))
  (self-insert-command 1 ?\s)
  (scenario-eventually (scenario-find "`start`")))

(defun scenario-flymake-typing ()
  "Have Flymake check a half-typed name."
  (benchname-setup-flymake)
  (scenario-open scenario-benchmark)
  (scenario-type-unfinished-word)
  (flymake-start)
  (scenario-eventually (not (buffer-live-p (process-buffer benchname--process))))
  (should-not (scenario-find "`start`"))
  (goto-char (point-max))
  (self-insert-command 1 ?\s)
  (flymake-start)
  (scenario-eventually (scenario-find "`start`")))

(defun scenario-lsp-hover (text)
  "Return the hover that lsp-mode shows at TEXT."
  (scenario-go-to text)
  (save-window-excursion (save-current-buffer (lsp-describe-thing-at-point)))
  (with-current-buffer "*lsp-help*" (buffer-string)))

(defun scenario-start-lsp-mode (servers)
  "Open the benchmark, and wait until lsp-mode has started this many SERVERS."
  (setq lsp-auto-guess-root t
        lsp-client-packages nil
        lsp-diagnostics-provider :flymake
        lsp-enable-snippet nil
        lsp-headerline-breadcrumb-enable nil
        lsp-response-timeout 120)
  ;; Without a package manager there are no autoloads.
  (mapc #'require '(lsp-mode lsp-completion lsp-diagnostics lsp-headerline lsp-lens lsp-modeline))
  (lsp-register-client
   (make-lsp-client :server-id 'typescript :major-modes '(js-mode)
                    :new-connection (lsp-stdio-connection '("typescript-language-server" "--stdio"))
                    :initialization-options scenario-typescript-options))
  (scenario-open scenario-benchmark)
  (lsp)
  (scenario-eventually
   (equal (mapcar #'lsp--workspace-status (lsp-workspaces))
          (make-list servers 'initialized))))

(defun scenario-complete (text)
  "Insert TEXT, and return what completion offers there.
That is whether a menu opens by itself, and then its entries."
  (insert text)
  (pcase-let ((`(,start ,end ,table . ,properties)
               (run-hook-with-args-until-success 'completion-at-point-functions)))
    (cons (eq (plist-get properties :company-prefix-length) t)
          (and table (mapcar #'substring-no-properties
                             (all-completions (buffer-substring start end) table))))))

(defun scenario-record-completion ()
  "Write what is offered in other code than a name to the file ~/completion."
  (goto-char (point-max))
  (let ((after-blank (car (scenario-complete "x = 1, ")))
        (after-dot (scenario-complete "Math.")))
    (should-not after-blank)
    (should (car after-dot))
    (should (member "abs" (cdr after-dot)))
    (write-region (prin1-to-string after-dot) nil "~/completion")))

(defun scenario-lsp-mode-completion-alone ()
  "Complete with lsp-mode and only TypeScript's server."
  (scenario-start-lsp-mode 1)
  (scenario-record-completion))

(defun scenario-lsp-mode-completion-beside ()
  "Complete with lsp-mode and both servers."
  (benchname-setup-lsp-mode)
  (scenario-start-lsp-mode 2)
  (scenario-see-disorder)
  (scenario-record-completion)
  (scenario-go-to "', pkg, dt")
  (should (member "ndims" (cdr (scenario-complete ",nd"))))
  (completion-help-at-point)
  (with-selected-window (get-buffer-window "*Completions*")
    (first-completion)
    (choose-completion))
  (should (string-search ",ndims=%d', pkg, dt, len, ndims )" (thing-at-point 'line))))

(defun scenario-lsp-mode ()
  "Use benchname as an add-on of lsp-mode, beside TypeScript's server."
  (benchname-setup-lsp-mode)
  (scenario-start-lsp-mode 2)
  (flymake-start)
  (scenario-eventually (and (scenario-find "CommonJS") (scenario-find "names have the order")))
  (should (string-search scenario-name (scenario-lsp-hover "len=%d,dtype")))
  (should (string-search "Times one multiplication" (scenario-lsp-hover "measure );")))
  (let ((symbols (mapcar #'lsp:document-symbol-name (lsp--get-document-symbols))))
    (should (member "measure" symbols))
    (should (member scenario-name symbols)))
  (scenario-see-disorder)
  (lsp-execute-code-action
   (cl-find "Reorder the parameters" (lsp-code-actions-at-point)
            :key #'lsp:code-action-title :test #'equal))
  (scenario-go-to "dtype")
  (should (equal (cdr (lsp--get-symbol-to-rename)) "dtype"))
  (lsp-rename "xtype")
  (scenario-go-to "measure );")
  (should (lsp--get-symbol-to-rename))
  (lsp-rename "timed")
  (save-some-buffers t))

(defun scenario-start-typescript-in-eglot ()
  "Open the benchmark with TypeScript's server in Eglot."
  (require 'eglot)
  (add-to-list 'eglot-server-programs
               `(js-mode "typescript-language-server" "--stdio"
                         :initializationOptions ,scenario-typescript-options))
  (scenario-start-eglot))

(defun scenario-eglot-completion-alone ()
  "Complete with Eglot and TypeScript's server."
  (scenario-start-typescript-in-eglot)
  (scenario-record-completion))

(defun scenario-eglot-completion-beside ()
  "Complete with Eglot and TypeScript's server, while Flymake runs benchname."
  (benchname-setup-flymake)
  (scenario-eglot-completion-alone))

(defun scenario-flymake-beside-eglot ()
  "Use the Flymake backend while Eglot runs TypeScript's server."
  (benchname-setup-flymake)
  (scenario-start-typescript-in-eglot)
  (scenario-see-disorder)
  (scenario-eventually (scenario-find "CommonJS"))
  (scenario-go-to "measure );")
  (should (string-search "Times one multiplication" (scenario-eglot-hover)))
  (benchname-fix-buffer)
  (should (looking-at-p "measure );"))
  (save-buffer))

(defun scenario-flymake ()
  "Use the Flymake backend by itself."
  (benchname-setup-flymake)
  (scenario-open scenario-benchmark)
  (scenario-see-disorder)
  (insert "len=1,")
  (flymake-start)
  (should (eq (flymake-diagnostic-type (scenario-eventually (scenario-find "[duplicate-parameter]")))
              :error))
  (let ((settings (expand-file-name "benchname.toml" (getenv "STDLIB")))
        (text (buffer-string)))
    (write-region "strcit = true\n" nil settings)
    (flymake-start)
    (scenario-eventually (scenario-find "strcit"))
    (should-error (benchname-fix-buffer) :type 'user-error)
    (should (equal (buffer-string) text))
    (delete-file settings))
  (flymake-start)
  (scenario-eventually (scenario-find "[duplicate-parameter]")))

(defun scenario-keep-compilation (name)
  "Wait for the compilation to end, and write its text to NAME in the home folder."
  (scenario-eventually (not compilation-in-progress))
  (with-current-buffer "*compilation*"
    (let ((coding-system-for-write 'utf-8))
      (write-region nil nil (expand-file-name name "~")))))

(defun scenario-run ()
  "Run a benchmark with the command, and then with a lens of lsp-mode."
  (benchname-setup-lsp-mode)
  (let ((scenario-benchmark (getenv "RUNNABLE")))
    (scenario-start-lsp-mode 1))
  (scenario-go-to "# python")
  (benchname-run)
  (scenario-keep-compilation "command")
  (scenario-go-to "800")
  (delete-char 1)
  (insert "2")
  (let ((lenses (lsp-request "textDocument/codeLens"
                             (list :textDocument (lsp--text-document-identifier)))))
    (funcall (lsp-lens--create-interactive-command (lsp:code-lens-command? (elt lenses 1)))))
  (scenario-keep-compilation "lens"))

(defun scenario-run-again ()
  "Start a run while one is under way, and then cancel it."
  (find-file (getenv "RUNNABLE"))
  (scenario-go-to "# python")
  (dolist (count '(1 2))
    (benchname-run)
    (scenario-eventually
     (with-temp-buffer
       (insert-file-contents "~/runs")
       (= (count-lines (point-min) (point-max)) count))))
  (kill-compilation)
  (scenario-eventually (not compilation-in-progress)))

;;; scenarios.el ends here
